import type { CharSet } from "../../grammar/model.js";
import { EMPTY_ITEM, LIST_END, NEXT_TURN } from "../../runtime/preference.js";
import { ListMap } from "../../support/list-map.js";
import { numberOf, obtain } from "../../support/maps.js";
import type { Measures } from "../terms/measure.js";
import type { RepeatTerm, Term } from "../terms/terms.js";

/** What a node reads one of. */
export interface Characters {
  readonly set: CharSet;
  readonly isText: boolean;
}

/** The nodes of every automaton, then those of tables alone, then those of networks alone. */
export type Node =
  | { readonly kind: "split"; readonly options: readonly number[] }
  | { readonly kind: "tag"; readonly tag: number; readonly next: number }
  | { readonly kind: "boundary"; readonly boundary: number; readonly next: number }
  | CountNode
  | { readonly kind: "finish"; readonly bit: number }
  /** One that has a `word` reads nothing. It only waits beside the nodes that begin that word, for an error to find. */
  | (Characters & {
      readonly kind: "chars";
      readonly next: number;
      readonly part: string | undefined;
      readonly word?: number;
    })
  /** Reads an opening bracket, runs `inner` as far as a pop of the same nest, and goes on from `next`. */
  | (Characters & { readonly kind: "push"; readonly inner: number; readonly nest: number; readonly next: number })
  | (Characters & { readonly kind: "pop"; readonly nest: number })
  | { readonly kind: "call"; readonly entry: number; readonly next: number; readonly nextIfEmpty: number };

/** Tests or changes a reading's count or numbers. The runtime's `passes` says what each operation does. */
export interface CountNode {
  readonly kind: "count";
  readonly operation: CountOperation;
  readonly operand: number;
  readonly radix: number;
  readonly next: number;
}

export type CountOperation =
  "countUp" | "clearCount" | "oweTurns" | "payTurn" | "owesNothing" | "open" | "close" | "oweNumber" | "drop";

/** A node that reads from one up to `turnsLeft` characters of a set. Those of a family have the same set and way on. */
export interface BoundedRun {
  readonly family: string;
  readonly turnsLeft: number;
}

/** How many copies of its item a repeat has when unrolled. */
export const turnsOf = ({ min, max }: RepeatTerm): number => (max === Infinity ? Math.max(min, 1) : max);

export const setsReadBy = (nodes: readonly Node[]): CharSet[] =>
  nodes.flatMap((node) => ("set" in node ? [node.set] : []));

/** The nodes that can follow this one in its frame. */
export function successors(node: Node): readonly number[] {
  if (node.kind === "split") return node.options;
  if (node.kind === "call") return [node.next, node.nextIfEmpty];
  return "next" in node ? [node.next] : [];
}

const setKeys = new WeakMap<CharSet, string>();

/** The node with no way on. */
export const DEAD = 0;

/** Thrown to give up on one way of compiling a rule. It is a plain value, since a stack trace would be wasted. */
export class Unsuited {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Gives the reason in place of the result if the work is unsuited. */
export function attempt<T>(work: () => T): T | Unsuited {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Unsuited) return thrown;
    throw thrown;
  }
}

/**
 * Builds a nondeterministic automaton whose splits list their options in the order of the grammar.
 *
 * A term is built backwards from two continuations: `next` for when it has read something, and `ifEmpty` for when it
 * has not. A repeat passes DEAD as the second, which is all that it takes to keep its turns from matching empty.
 */
export abstract class NfaBuilder {
  readonly nodes: Node[] = [{ kind: "split", options: [] }];
  protected readonly boundedRuns: Map<number, BoundedRun> = new Map();
  protected readonly measures: Measures;
  /** The rule that an error in the nodes being built would be in. */
  protected part: string | undefined;
  private readonly nodeLimit: number;
  private readonly built = new Map<string | undefined, Map<Term, Map<number, number>>>();
  // Equal nodes are built once. Nearly all are of the first two kinds, which have quicker keys.
  private readonly readers = new ListMap<number>();
  private readonly splits = new ListMap<number>();
  private readonly names = new Map<string | undefined, number>();
  private readonly shared = new Map<string, number>();
  private readonly unbuilt: (() => void)[] = [];

  constructor(measures: Measures, nodeLimit: number) {
    this.measures = measures;
    this.nodeLimit = nodeLimit;
  }

  /** Called with continuations that the term can use. Falls back on `expand`. */
  protected abstract translate(term: Term, next: number, ifEmpty: number): number;

  protected build(term: Term, next: number, ifEmpty: number): number {
    const shortest = this.measures.shortest(term);
    if (shortest === Infinity) return DEAD;
    const empty = shortest > 0 ? next : ifEmpty;
    const inPart = obtain(this.built, this.part, () => new Map());
    const known = obtain(inPart, term, () => new Map());
    // The two are mostly the same, and a small integer is a far quicker key than a large one.
    return obtain(known, next === empty ? next : (next + 1) * 2 ** 26 + empty, () => this.translate(term, next, empty));
  }

  /** Spells the term out, with rules inlined and repeats unrolled. A rule that ends in itself becomes a loop. */
  protected expand(term: Term, next: number, ifEmpty: number): number {
    const set = this.measures.oneOf(term);
    if (set) return this.read(set, this.measures.hasText(term), next);
    switch (term.kind) {
      case "literal":
        if (term.numberEdge) {
          const { edge, number, radix } = term.numberEdge;
          return this.count(edge, number, ifEmpty, radix);
        }
        if (term.word !== undefined && ifEmpty !== DEAD) {
          const { word } = term;
          return this.split([
            ifEmpty,
            this.share({ kind: "chars", set: [], isText: false, next: DEAD, part: undefined, word }),
          ]);
        }
        if (!term.chars.length) return ifEmpty;
        return term.chars.reduceRight((after, chars) => this.read(chars, term.isText === true, after), next);
      case "tag":
        return ifEmpty === DEAD ? DEAD : this.share({ kind: "tag", tag: term.tag, next: ifEmpty });
      case "choice":
        return this.split(term.items.map((item) => this.build(item, next, ifEmpty)));
      case "sequence":
        return this.chain(term.items, next, term.isNonEmpty ? DEAD : ifEmpty);
      case "reference":
        return this.later(() => this.build(this.measures.productions[term.rule]!.body, next, ifEmpty));
      case "repeat":
        if (term.times === undefined) return this.unroll(term, next, ifEmpty);
        return this.count("oweNumber", term.times, this.owedTurns(term, next, ifEmpty));
    }
  }

  protected chain(items: readonly Term[], next: number, ifEmpty: number): number {
    const solid = items.findIndex((item) => this.measures.shortest(item) > 0);
    let [afterRead, afterNothing] = [next, ifEmpty];
    for (let index = items.length - 1; index >= 0; index--) {
      const item = items[index]!;
      if (solid < 0 || index <= solid) afterNothing = this.build(item, afterRead, afterNothing);
      if (index > 0) afterRead = this.build(item, afterRead, afterRead);
    }
    return afterNothing;
  }

  private unroll(repeat: RepeatTerm, next: number, ifEmpty: number): number {
    const { min, max, item } = repeat;
    if (turnsOf(repeat) > this.nodeLimit) throw new Unsuited("a repeat is too long to unroll");
    const stop = this.stop(repeat, next);
    let [turn, rest] = [DEAD, stop];
    if (max === Infinity) {
      rest = this.placeholder();
      turn = this.build(item, rest, DEAD);
      this.nodes[rest] = { kind: "split", options: [this.laterTurn(repeat, turn), stop] };
    }
    const set = max < Infinity && this.measures.oneOf(item);
    const family = set && `${set} ${this.measures.hasText(item)} ${repeat.cutsWords} ${stop}`;
    for (let turnsLeft = 1; turnsLeft <= max - min && max < Infinity; turnsLeft++) {
      turn = this.build(item, rest, DEAD);
      if (family) this.boundedRuns.set(turn, { family, turnsLeft });
      rest = this.split([this.laterTurn(repeat, turn), stop]);
    }
    if (min === 0) return this.split([this.firstTurn(repeat, turn), this.stopAtOnce(repeat, ifEmpty)]);

    const canBeEmpty = this.measures.shortest(item) === 0;
    let afterNothing = canBeEmpty ? this.split([this.laterTurn(repeat, turn), this.stop(repeat, ifEmpty)]) : DEAD;
    for (let turnsLeft = 1; turnsLeft < min; turnsLeft++) {
      if (canBeEmpty) afterNothing = this.laterTurn(repeat, this.build(item, rest, afterNothing));
      rest = this.laterTurn(repeat, this.build(item, rest, rest));
    }
    return this.build(item, rest, afterNothing);
  }

  /** A loop for exactly as many turns as the count says are owed. */
  protected owedTurns(repeat: RepeatTerm, next: number, ifEmpty: number): number {
    const optionsAt = (turn: number, exit: number): number[] => [
      this.count("payTurn", 0, turn),
      this.count("owesNothing", 0, exit),
    ];
    const afterRead = this.placeholder();
    const afterNothing = ifEmpty === next ? afterRead : this.placeholder();
    const turnFrom = (head: number): number => this.build(repeat.item, afterRead, head);
    this.nodes[afterRead] = { kind: "split", options: optionsAt(this.laterTurn(repeat, turnFrom(afterRead)), next) };
    this.nodes[afterNothing] = {
      kind: "split",
      options: optionsAt(this.laterTurn(repeat, turnFrom(afterNothing)), ifEmpty),
    };
    return repeat.cutsWords ? this.split(optionsAt(turnFrom(afterNothing), ifEmpty)) : afterNothing;
  }

  protected firstTurn(repeat: RepeatTerm, turn: number): number {
    return repeat.continues ? this.laterTurn(repeat, turn) : turn;
  }

  protected laterTurn({ cutsWords }: RepeatTerm, turn: number): number {
    return cutsWords ? this.boundary(NEXT_TURN, turn) : turn;
  }

  protected stop({ isList }: RepeatTerm, next: number): number {
    return isList ? this.boundary(LIST_END, next) : next;
  }

  protected stopAtOnce(repeat: RepeatTerm, next: number): number {
    return this.stop(repeat, repeat.isItem ? this.boundary(EMPTY_ITEM, next) : next);
  }

  private boundary(boundary: number, next: number): number {
    return next === DEAD ? DEAD : this.share({ kind: "boundary", boundary, next });
  }

  protected count(operation: CountOperation, operand: number, next: number, radix = 0): number {
    return next === DEAD ? DEAD : this.share({ kind: "count", operation, operand, radix, next });
  }

  protected read(set: CharSet, isText: boolean, next: number): number {
    const { part, names } = this;
    const setKey = obtain(setKeys, set, () => String(set));
    const key = [numberOf(names, setKey), Number(isText), next, numberOf(names, part)];
    return this.readers.obtain(key, () => this.add({ kind: "chars", set, isText, next, part }));
  }

  protected split(options: readonly number[]): number {
    const live = [...new Set(options)].filter((option) => option !== DEAD);
    if (live.length < 2) return live[0] ?? DEAD;
    return this.splits.obtain(live, () => this.add({ kind: "split", options: live }));
  }

  /** A node whose content is built by `complete`, so that long chains of rules need no call stack. */
  protected later(content: () => number): number {
    const node = this.placeholder();
    const { part } = this;
    this.unbuilt.push(() => {
      this.part = part;
      this.nodes[node] = { kind: "split", options: [content()] };
    });
    return node;
  }

  /** A node that others can point at before it is known. */
  protected placeholder(): number {
    return this.add({ kind: "split", options: [] });
  }

  protected complete(): void {
    for (let work = this.unbuilt.pop(); work; work = this.unbuilt.pop()) work();
  }

  protected share(node: Node): number {
    return obtain(this.shared, Object.values(node).join(";"), () => this.add(node));
  }

  protected add(node: Node): number {
    if (this.nodes.length >= this.nodeLimit) throw new Unsuited("its automaton would be too large");
    return this.nodes.push(node) - 1;
  }
}
