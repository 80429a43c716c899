import { GCProfiler, getHeapStatistics } from "node:v8";

export type Contender<Input> = (input: Input) => unknown;

/** Nanoseconds for each call, or why there is no figure. */
export type Timing = number | string;

const ROUNDS = 9;
const MIN_ROUNDS = 2;
const WARM_UP_MS = 100;
const ROUND_MS = 20;
/** A slow contender sits out further rounds once it has had this long. */
const BUDGET_MS = 600;

/** As source, for other processes too. On a busy machine, `BENCH_CLOCK=cpu` leaves out the time that other programs take. */
export const CLOCK =
  process.env.BENCH_CLOCK === "cpu"
    ? "({ user, system } = process.cpuUsage()) => (user + system) / 1000"
    : "() => performance.now()";

/** In milliseconds. */
export const now: () => number = new Function(`return ${CLOCK}`)();

/** Results are stored here, so that the optimizer cannot drop the work that makes them. */
const sink = { result: undefined };
let loops = 0;

export const isSuccess = (result: unknown) => result !== false && result !== undefined;

/** A loop with source text of its own, so that its one call site sees one function. */
function loopOver<Input>(inputs: readonly Input[], run: Contender<Input>): (passes: number) => number {
  const loop = new Function(
    "run, inputs, passes, sink",
    `// ${loops++}
    for (let pass = 0; pass < passes; pass++) for (let i = 0; i < inputs.length; i++) sink.result = run(inputs[i]);`,
  );
  return (passes) => {
    const start = now();
    loop(run, inputs, passes, sink);
    const elapsed = now() - start;
    sink.result = undefined;
    return elapsed;
  };
}

/** Runs passes for so long, to let V8 optimize, and gives the time of the last. */
function warmUp(loop: (passes: number) => number, ms: number): number {
  const end = now() + ms;
  let last: number;
  do last = loop(1);
  while (now() < end);
  return last;
}

/** For code with so many functions that the warm-up in `race` would not get them all optimized. */
export const warmUpLong = <Input>(inputs: readonly Input[], run: Contender<Input>, ms: number) =>
  warmUp(loopOver(inputs, run), ms);

function complaint<Input>(inputs: readonly Input[], run: Contender<Input>, isRight: (result: unknown) => boolean) {
  try {
    return inputs.every((input) => isRight(run(input))) ? undefined : "wrong verdict";
  } catch (error) {
    return `throws ${error.name}`;
  }
}

export const acceptedBy = <Input>(inputs: readonly Input[], ...contenders: Contender<Input>[]) =>
  inputs.filter((input) => contenders.every((run) => !complaint([input], run, isSuccess)));

/** Times the contenders on the same inputs, in turns. One that throws or gives a wrong result is not timed. */
export function race<Input>(
  inputs: readonly Input[],
  contenders: Record<string, Contender<Input>>,
  isRight = isSuccess,
): Record<string, Timing> {
  if (inputs.length === 0) throw new Error("there are no inputs to time");
  const timings: Record<string, Timing> = {};
  const runners = Object.entries(contenders).flatMap(([name, run]) => {
    timings[name] = complaint(inputs, run, isRight) ?? Infinity;
    if (timings[name] !== Infinity) return [];
    const loop = loopOver(inputs, run);
    return [{ name, loop, passes: Math.ceil(ROUND_MS / Math.max(warmUp(loop, WARM_UP_MS), 0.001)), spentMs: 0 }];
  });
  for (let round = 0; round < ROUNDS; round++) {
    // Each round reverses the order, so that no contender always inherits the same one's garbage.
    for (const runner of runners.reverse()) {
      if (round >= MIN_ROUNDS && runner.spentMs > BUDGET_MS) continue;
      const elapsedMs = runner.loop(runner.passes);
      runner.spentMs += elapsedMs;
      const ns = (elapsedMs * 1e6) / runner.passes / inputs.length;
      timings[runner.name] = Math.min(timings[runner.name] as number, ns);
    }
  }
  return timings;
}

const SPRINT_MS = 1_500;

/**
 * For inputs that take a few milliseconds in all: the first decile of many single passes, in turns. On a busy machine
 * some of those run undisturbed, where none of the rounds of `race` may.
 */
export function sprint<Input>(
  inputs: readonly Input[],
  contenders: Record<string, Contender<Input>>,
  isRight = isSuccess,
): Record<string, number> {
  const runners = Object.entries(contenders).map(([name, run]) => {
    const wrong = complaint(inputs, run, isRight);
    if (wrong) throw new Error(`${name}: ${wrong}`);
    const loop = loopOver(inputs, run);
    warmUp(loop, 3 * WARM_UP_MS);
    return { name, loop, passes: [] as number[] };
  });
  for (const end = now() + SPRINT_MS; now() < end; ) {
    for (const { loop, passes } of runners.reverse()) passes.push(loop(1));
  }
  const decile = (passes: number[]) => passes.sort((a, b) => a - b)[Math.floor(passes.length / 10)];
  return Object.fromEntries(runners.map(({ name, passes }) => [name, (decile(passes) * 1e6) / inputs.length]));
}

/** The bytes that `work` allocates, in the heap and in array buffers, whether or not they are collected meanwhile. */
export function allocatedBytes(work: () => unknown): number {
  const inUse = (heap = getHeapStatistics()) => heap.used_heap_size + heap.external_memory;
  const held = ({ heapStatistics }) => heapStatistics.usedHeapSize + heapStatistics.externalMemory;
  const profiler = new GCProfiler();
  gc();
  profiler.start();
  const before = inUse();
  work();
  const after = inUse();
  const collected = profiler.stop().statistics.map(({ beforeGC, afterGC }) => held(beforeGC) - held(afterGC));
  return collected.reduce((sum, bytes) => sum + bytes, after - before);
}

/** In optimized code, over enough calls that the measuring itself counts for nothing. */
export function bytesPerCall<Input>(inputs: readonly Input[], run: Contender<Input>, calls: number): number {
  const loop = loopOver(inputs, run);
  const passes = Math.ceil(calls / inputs.length);
  const attempts = Array.from({ length: 4 }, () => allocatedBytes(() => loop(passes)));
  return Math.max(0, Math.min(...attempts)) / (passes * inputs.length);
}
