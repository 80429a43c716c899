import { allocatedBytes, type Contender, isSuccess, now, race } from "./measure.js";
import { figure, note, outcome, printTable } from "./report.js";

/** At ten times the size, quadratic work costs ten times as much a character. Caches and doubling explain less. */
const MAX_GROWTH = 3;

export type Sizes = [small: number, large: number];

export interface Workload {
  title: string;
  sizes: Sizes;
  make: (size: number) => string;
  functions: Record<string, Contender<string>>;
}

/** A call that takes this long warms itself up, and is timed only once. */
const SLOW_MS = 500;

function firstCall(text: string, run: Contender<string>) {
  let ms: number;
  const bytes = allocatedBytes(() => {
    const start = now();
    if (!isSuccess(run(text))) throw new Error("wrong verdict");
    ms = now() - start;
  });
  return { ms, bytes: Math.max(0, bytes) };
}

function costCells(texts: string[], run: Contender<string>, leastBytes: number): string[] {
  // Memory comes first, so that buffers which are kept between calls count too.
  const calls: ReturnType<typeof firstCall>[] = [];
  for (const text of texts) {
    try {
      calls.push(firstCall(text, run));
    } catch (error) {
      return [`throws ${error.name} at ${figure(text.length)}`, "", outcome(false)];
    }
  }
  const bytes = calls.map((call, size) => call.bytes / texts[size].length);
  const ns = texts.map((text, size) => {
    const { ms } = calls[size];
    const time = ms > SLOW_MS ? ms * 1e6 : race([text], { run }).run;
    return typeof time === "number" ? time / text.length : time;
  });
  const linear = Number(ns[1]) <= MAX_GROWTH * Number(ns[0]) && bytes[1] <= MAX_GROWTH * Math.max(bytes[0], leastBytes);
  return [ns.map(figure).join(" → "), bytes.map((count) => count.toFixed(1)).join(" → "), outcome(linear)];
}

/**
 * The cost of a character, in time and in memory allocated, at a small size and at a large one.
 * The small size counts as taking at least `leastBytes` for each.
 */
export function printGrowth(workloads: Workload[], leastBytes = 1) {
  const rows = workloads.flatMap(({ title, sizes, make, functions }) => {
    const texts = sizes.map(make);
    const lengths = texts.map(({ length }) => figure(length)).join(" → ");
    return Object.entries(functions).map(([name, run]) => [title, name, lengths, ...costCells(texts, run, leastBytes)]);
  });
  note(`Nanoseconds and allocated bytes for each character. Neither should grow more than ${MAX_GROWTH}x.`);
  printTable(["input", "function", "characters", "ns", "bytes", "result"], rows);
}
