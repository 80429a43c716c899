import { strayLineEnds } from "./lines.js";
import {
  type FieldFault,
  type FieldPath,
  type FormatStep,
  type FormatTable,
  type FormatVariant,
  presentMembers,
  textOfField,
  type ValueStep,
} from "./table.js";

/** The values of one field, and how many of them are written. */
export interface FieldQueue {
  readonly values: readonly unknown[];
  readonly isArray: boolean;
  taken: number;
}

/** The way through an object: the numbers of its filler steps, and of those that take the values of its queues in turn. */
export interface Route {
  readonly steps: readonly number[];
  readonly queues: ReadonlyMap<string, FieldQueue>;
  readonly outer: FieldPath;
}

/** Where the next value of a field is. */
export function pathOfNext(outer: FieldPath, key: string, { isArray, taken }: FieldQueue): FieldPath {
  const path = key ? { outer, key } : outer;
  return isArray ? { outer: path, key: taken } : path;
}

/** Of the faults met equally far along, the one of the highest rank explains best. */
const FAULT_RANKS = { missing: 0, spare: 1, wrong: 2 };

/**
 * Finds a route through an object's steps that takes every value of its fields, by backtracking. An option is passed
 * over at once if a field that it cannot reach has values left, so a search seldom goes back more than a step.
 */
export class RouteFinder {
  private readonly table: FormatTable;
  private readonly queues: ReadonlyMap<string, FieldQueue>;
  private readonly outer: FieldPath;
  private readonly route: number[] = [];
  /**
   * The forks with options still to try. A list has one for each turn, so each is only three numbers: its step, how long
   * the route was there, and how many options have been tried.
   */
  private readonly forks: number[] = [];
  private deadEnds: Set<string> | undefined;
  private taken = 0;
  private best: { fault: FieldFault; score: number } | undefined;

  /** `outer` is where the object is. */
  constructor(table: FormatTable, queues: ReadonlyMap<string, FieldQueue>, outer: FieldPath) {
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
    if (queue.taken === queue.values.length) return this.fail("missing", path, "is missing");
    const fault = faultOfValue(this.table, step, queue.values[queue.taken], path);
    if (fault) return this.fail("wrong", fault.path, fault.problem);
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
      return this.fail("spare", pathOfNext(this.outer, key, queue), "has no place among the other fields");
    }
    return true;
  }

  private stateAt(step: number): string {
    return `${step} ${Array.from(this.queues.values(), ({ taken }) => taken)}`;
  }

  private fail(rank: keyof typeof FAULT_RANKS, path: FieldPath, problem: string): false {
    const score = this.taken * 3 + FAULT_RANKS[rank];
    if (!this.best || score >= this.best.score) this.best = { fault: { path, problem }, score };
    return false;
  }
}

/** Looks no deeper into an object than at its kind and its keys. */
function faultOfValue(table: FormatTable, step: ValueStep, value: unknown, path: FieldPath): FieldFault | undefined {
  if (step.kind === "label") return value === step.label ? undefined : { path, problem: "is not one of its labels" };
  if (step.kind === "text") {
    const text = textOfField(table, value);
    if (text === undefined) return { path, problem: "is not text" };
    const { name, is, lineEnds } = step.piece;
    if (!is(text)) return { path, problem: `does not match ${name}` };
    const endsLine = lineEnds && strayLineEnds(text, lineEnds) > 0;
    return endsLine ? { path, problem: "has a CR, LF or NUL that could end its line" } : undefined;
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) return { path, problem: "is not an object" };
  const variant = variantOfField(table, step.object, value);
  if (!variant) {
    const problem = presentMembers(value).has("kind") ? "is not one that can stand there" : "is missing";
    return { path: { outer: path, key: "kind" }, problem };
  }
  const { kind, fields, covered = [] } = variant;
  const known = [...fields, ...covered, "text", "start", "end", ...(kind === undefined ? [] : ["kind"])];
  const key = [...presentMembers(value).keys()].find((one) => !known.includes(one));
  return key === undefined ? undefined : { path: { outer: path, key }, problem: "is not one that the rule has there" };
}

export function variantOfField({ objects }: FormatTable, object: number, value: object): FormatVariant | undefined {
  return objects[object]!.find(({ kind }) => kind === undefined || kind === (value as { kind?: unknown }).kind);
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
