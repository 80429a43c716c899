import { type FieldQueues, pathOfNext, queuesOfObject } from "./queues.js";
import { settleValue, variantOfField } from "./settle.js";
import type { FieldFault, FieldPath, FormatStep, FormatTable, FormatVariant, ValueStep } from "./table.js";

/** The way through an object: the numbers of its filler steps, and of those that take the values of its queues in turn. */
export interface Route {
  readonly steps: readonly number[];
  readonly queues: FieldQueues;
  readonly outer: FieldPath;
}

/** Of the faults met equally far along, the one of the highest rank explains best. */
const FAULT_RANKS = { missing: 0, spare: 1, otherSort: 2, wrong: 3 };

/** The way through an object, or why there is none. */
export function routeThrough(
  table: FormatTable,
  variant: FormatVariant,
  object: object,
  path: FieldPath,
  isCautious: boolean,
  isTrial = false,
): Route | FieldFault {
  const queues = queuesOfObject(table, variant, object, path);
  return "problem" in queues ? queues : new RouteFinder(table, queues, path, isCautious, isTrial).find(variant.start);
}

/**
 * Finds a route through an object's steps that takes every value of its fields, by backtracking. An option is passed
 * over at once if a field that it cannot reach has values left, so a search seldom goes back more than a step.
 */
export class RouteFinder {
  private readonly table: FormatTable;
  private readonly queues: FieldQueues;
  private readonly outer: FieldPath;
  private readonly isCautious: boolean;
  private readonly isTrial: boolean;
  private readonly route: number[] = [];
  /**
   * The forks with options still to try. A list has one for each turn, so each is only three numbers: its step, how long
   * the route was there, and how many options have been tried.
   */
  private readonly forks: number[] = [];
  private deadEnds: Set<string> | undefined;
  private taken = 0;
  private best: { fault: FieldFault; score: number } | undefined;

  /** `outer` is where the object is. A trial tries no objects within it, so that depth costs neither time nor call stack. */
  constructor(table: FormatTable, queues: FieldQueues, outer: FieldPath, isCautious: boolean, isTrial = false) {
    this.isTrial = isTrial;
    this.isCautious = isCautious;
    this.table = table;
    this.queues = queues;
    this.outer = outer;
  }

  /** Gives the route, with the queues full again, or else why there is none. */
  find(start: number): Route | FieldFault {
    const { queues, outer, route } = this;
    for (let at: number | undefined = start; at !== undefined; ) {
      const step: FormatStep = this.table.steps[at]!;
      if (step.kind === "end" && this.canFinishFrom(at)) {
        for (const queue of queues.values()) queue.taken = 0;
        return { steps: route, queues, outer };
      }
      if (step.kind === "fork" && !this.deadEnds?.has(this.stateAt(at))) this.forks.push(at, route.length, 0);
      if (step.kind === "filler" || ("key" in step && this.take(step))) {
        route.push(at);
        at = step.next;
      } else at = this.nextOption();
    }
    return this.best?.fault ?? { path: outer, problem: "is not one that the rule can give" };
  }

  private take(step: ValueStep): boolean {
    const queue = this.queues.get(step.key)!;
    const path = pathOfNext(this.outer, step.key, queue);
    const isDue = queue.places ? queue.places[queue.taken] === this.taken : queue.taken < queue.values.length;
    if (!isDue) return this.fail("missing", { path, problem: "is missing" });
    const given = queue.values[queue.taken];
    const settled = settleValue(this.table, step, given, path, this.isCautious);
    if (settled && "problem" in settled) return this.fail(settled.isOtherSort ? "otherSort" : "wrong", settled);
    if (step.kind === "object" && step.hasRivals && !this.isTrial && settled?.text === undefined) {
      const object = (settled ? settled.value : given) as object;
      const variant = variantOfField(this.table, step.object, object)!;
      const trial = routeThrough(this.table, variant, object, path, this.isCautious, true);
      if ("problem" in trial) return this.fail("wrong", trial);
    }
    if (settled) queue.settled ??= [];
    if (queue.settled) queue.settled[queue.taken] = settled;
    queue.taken++;
    this.taken++;
    return true;
  }

  /** Goes back to the last fork that has an option left. */
  private nextOption(): number | undefined {
    const { forks, route, table } = this;
    while (forks.length) {
      let tried = forks.pop()!;
      const length = forks.pop()!;
      const fork = forks.pop()!;
      while (route.length > length) {
        const step = table.steps[route.pop()!]!;
        if (!("key" in step)) continue;
        this.queues.get(step.key)!.taken--;
        this.taken--;
      }
      const { options } = table.steps[fork] as FormatStep & { kind: "fork" };
      while (tried < options.length) {
        const option = options[tried++]!;
        if (!this.canFinishFrom(option)) continue;
        forks.push(fork, length, tried);
        return option;
      }
      this.deadEnds ??= new Set();
      this.deadEnds.add(this.stateAt(fork));
    }
    return undefined;
  }

  private canFinishFrom(step: number): boolean {
    const reachable = keysFrom(this.table, step);
    for (const [key, queue] of this.queues) {
      if (queue.taken === queue.values.length || reachable.has(key)) continue;
      return this.fail("spare", {
        path: pathOfNext(this.outer, key, queue),
        problem: "has no place among the other fields",
      });
    }
    return true;
  }

  private stateAt(step: number): string {
    return `${step} ${Array.from(this.queues.values(), ({ taken }) => taken)}`;
  }

  private fail(rank: keyof typeof FAULT_RANKS, fault: FieldFault): false {
    const score = this.taken * (FAULT_RANKS.wrong + 1) + FAULT_RANKS[rank];
    if (!this.best || score >= this.best.score) this.best = { fault, score };
    return false;
  }
}

const keysFromSteps = /* @__PURE__ */ new WeakMap<FormatStep, Set<string>>();

/** The fields that a step or any later one can take. */
function keysFrom({ steps }: FormatTable, start: number): Set<string> {
  let keys = keysFromSteps.get(steps[start]!);
  if (keys) return keys;
  keys = new Set();
  const reached = new Set([start]);
  for (const at of reached) {
    const step = steps[at]!;
    if ("key" in step) keys.add(step.key);
    if ("next" in step) reached.add(step.next);
    if (step.kind === "fork") for (const option of step.options) reached.add(option);
  }
  keysFromSteps.set(steps[start]!, keys);
  return keys;
}
