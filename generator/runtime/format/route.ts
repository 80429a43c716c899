import {
  type FieldFault,
  type FieldPath,
  type FillerStep,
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

/** A step on the way through an object, with the value that it takes. */
export type Stop =
  { readonly step: FillerStep } | { readonly step: ValueStep; readonly value: unknown; readonly path: FieldPath };

/** A fork with options still to try, and how long the route was there. */
interface OpenFork {
  readonly step: number;
  readonly length: number;
  tried: number;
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
  private readonly pathOf: (key: string, index?: number) => FieldPath;
  private readonly route: Stop[] = [];
  private readonly forks: OpenFork[] = [];
  private readonly deadEnds = new Set<string>();
  private taken = 0;
  private best: { fault: FieldFault; score: number } | undefined;

  constructor(table: FormatTable, queues: ReadonlyMap<string, FieldQueue>, pathOf: RouteFinder["pathOf"]) {
    this.table = table;
    this.queues = queues;
    this.pathOf = pathOf;
  }

  /** Gives the route, or else why there is none. */
  find(start: number): Stop[] | FieldFault {
    for (let at: number | undefined = start; at !== undefined; ) {
      const step: FormatStep = this.table.steps[at]!;
      if (step.kind === "end" && this.canFinishFrom(at)) return this.route;
      if (step.kind === "filler") this.route.push({ step });
      if (step.kind === "fork" && !(this.deadEnds.size && this.deadEnds.has(this.stateAt(at)))) {
        this.forks.push({ step: at, length: this.route.length, tried: 0 });
      }
      at = step.kind === "filler" || ("key" in step && this.take(step)) ? step.next : this.nextOption();
    }
    return this.best?.fault ?? { path: this.pathOf(""), problem: "is not one that the rule can give" };
  }

  private take(step: ValueStep): boolean {
    const queue = this.queues.get(step.key)!;
    const path = this.pathOf(step.key, queue.isArray ? queue.taken : undefined);
    const value = queue.values[queue.taken];
    if (queue.taken === queue.values.length) return this.fail("missing", path, "is missing");
    const fault = faultOfValue(this.table, step, value, path);
    if (fault) return this.fail("wrong", fault.path, fault.problem);
    queue.taken++;
    this.taken++;
    this.route.push({ step, value, path });
    return true;
  }

  /** Goes back to the last fork that has an option left. */
  private nextOption(): number | undefined {
    for (let fork = this.forks[this.forks.length - 1]; fork; fork = this.forks[this.forks.length - 1]) {
      for (const { step } of this.route.splice(fork.length)) {
        if (step.kind === "filler") continue;
        this.queues.get(step.key)!.taken--;
        this.taken--;
      }
      const { options } = this.table.steps[fork.step] as FormatStep & { kind: "fork" };
      while (fork.tried < options.length) {
        const option = options[fork.tried++]!;
        if (this.canFinishFrom(option)) return option;
      }
      this.deadEnds.add(this.stateAt(fork.step));
      this.forks.pop();
    }
    return undefined;
  }

  private canFinishFrom(step: number): boolean {
    const reachable = keysFrom(this.table, step);
    for (const [key, { values, taken, isArray }] of this.queues) {
      if (taken === values.length || reachable.has(key)) continue;
      return this.fail("spare", this.pathOf(key, isArray ? taken : undefined), "has no place among the other fields");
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
    return step.piece.is(text) ? undefined : { path, problem: `does not match ${step.piece.name}` };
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
