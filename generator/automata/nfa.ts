import type { CharSet } from "../grammar/model.js";
import { obtain } from "../support/maps.js";
import type { Measures } from "../terms/measure.js";
import type { Term } from "../terms/terms.js";

export type Node =
  | { readonly kind: "split"; readonly options: readonly number[] }
  | { readonly kind: "tag"; readonly tag: number; readonly next: number }
  | { readonly kind: "chars"; readonly set: CharSet; readonly next: number }
  | { readonly kind: "finish"; readonly bit: number }
  /** Reads an opening bracket, runs `inner` as far as the node `pop`, and goes on from `next`. */
  | {
      readonly kind: "push";
      readonly set: CharSet;
      readonly inner: number;
      readonly pop: number;
      readonly next: number;
    }
  | { readonly kind: "pop"; readonly set: CharSet }
  | { readonly kind: "scan"; readonly token: number; readonly next: number }
  | { readonly kind: "call"; readonly entry: number; readonly next: number; readonly nextIfEmpty: number }
  | { readonly kind: "more" | "done"; readonly count: number; readonly next: number };

export type Repeat = Extract<Term, { kind: "repeat" }>;

/** How many copies of its item a repeat has when unrolled. */
export const turnsOf = ({ min, max }: Repeat): number => (max === Infinity ? Math.max(min, 1) : max);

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
 * Builds a nondeterministic automaton whose splits list their options in order of preference.
 *
 * A term is built backwards from two continuations: `next` for when it has read something, and `ifEmpty` for when it
 * has not. A repeat passes DEAD as the second, which is all that it takes to keep its turns from matching empty.
 */
export abstract class NfaBuilder {
  readonly nodes: Node[] = [{ kind: "split", options: [] }];
  protected readonly measures: Measures;
  private readonly nodeLimit: number;
  private readonly built = new Map<Term, Map<number, number>>();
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
    const known = obtain(this.built, term, () => new Map());
    return obtain(known, next * 2 ** 26 + empty, () => this.translate(term, next, empty));
  }

  /** Spells the term out, with rules inlined and repeats unrolled. A rule that ends in itself becomes a loop. */
  protected expand(term: Term, next: number, ifEmpty: number): number {
    const set = this.measures.oneOf(term);
    if (set) return this.read(set, next);
    switch (term.kind) {
      case "literal":
        return term.chars.length ? term.chars.reduceRight((after, chars) => this.read(chars, after), next) : ifEmpty;
      case "tag":
        return ifEmpty === DEAD ? DEAD : this.share({ kind: "tag", tag: term.tag, next: ifEmpty });
      case "choice":
        return this.split(term.items.map((item) => this.build(item, next, ifEmpty)));
      case "sequence":
        return this.chain(term.items, next, ifEmpty);
      case "reference":
        return this.later(() => this.build(this.measures.productions[term.rule]!.body, next, ifEmpty));
      case "repeat":
        return this.unroll(term, next, ifEmpty);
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

  private unroll(repeat: Repeat, next: number, ifEmpty: number): number {
    const { min, max, item } = repeat;
    if (turnsOf(repeat) > this.nodeLimit) throw new Unsuited("a repeat is too long to unroll");
    let [turn, rest] = [DEAD, next];
    if (max === Infinity) {
      rest = this.placeholder();
      turn = this.build(item, rest, DEAD);
      this.nodes[rest] = { kind: "split", options: [turn, next] };
    }
    for (let count = min; count < max && max < Infinity; count++) {
      turn = this.build(item, rest, DEAD);
      rest = this.split([turn, next]);
    }
    return this.chain(new Array(min).fill(item), rest, this.split([turn, ifEmpty]));
  }

  protected read(set: CharSet, next: number): number {
    return this.share({ kind: "chars", set, next });
  }

  protected split(options: readonly number[]): number {
    const live = [...new Set(options)].filter((option) => option !== DEAD);
    return live.length > 1 ? this.share({ kind: "split", options: live }) : (live[0] ?? DEAD);
  }

  /** A node whose content is built by `complete`, so that long chains of rules need no call stack. */
  protected later(content: () => number): number {
    const node = this.placeholder();
    this.unbuilt.push(() => {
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
