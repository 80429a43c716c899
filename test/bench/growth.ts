import { allocatedBytes, type Contender, race } from "./measure.js";
import { figure, note, outcome, printTable } from "./report.js";

/** At ten times the size, quadratic work costs ten times as much a character. Caches and doubling explain less. */
const MAX_GROWTH = 3;

interface Workload {
  title: string;
  make: (length: number) => string;
  functions: Record<string, Contender<string>>;
}

/** The cost of a character, in time and in memory allocated, at a small size and at a large one. */
export function printGrowth(lengths: [small: number, large: number], workloads: Workload[]) {
  const rows = workloads.flatMap(({ title, make, functions }) => {
    const texts = lengths.map(make);
    return Object.entries(functions).map(([name, run]) => {
      // Memory comes first, so that buffers which are kept between calls count too.
      const bytes = texts.map(
        (text) =>
          Math.max(
            0,
            allocatedBytes(() => run(text)),
          ) / text.length,
      );
      const timings = race([texts], { small: ([small]) => run(small), large: ([, large]) => run(large) });
      const ns = [timings.small, timings.large].map((time, size) =>
        typeof time === "number" ? time / texts[size].length : time,
      );
      const linear = Number(ns[1]) <= MAX_GROWTH * Number(ns[0]) && bytes[1] <= MAX_GROWTH * Math.max(bytes[0], 1);
      const memory = bytes.map((count) => count.toFixed(1));
      return [title, name, ...ns.map(figure), ...memory, `within ${MAX_GROWTH}x`, outcome(linear)];
    });
  });
  const sizes = lengths.map((length) => `${length / 1e6} MB`);
  note("Nanoseconds and allocated bytes for each character.");
  printTable(
    [
      "input",
      "function",
      ...["ns", "bytes"].flatMap((unit) => sizes.map((size) => `${unit}, ${size}`)),
      "target",
      "result",
    ],
    rows,
  );
}
