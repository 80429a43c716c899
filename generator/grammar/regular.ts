/**
 * Regular expressions, simplified as they are built, and their derivatives (Brzozowski, 1964).
 * The derivative by a character is what must follow it: that of `"ab" / "ac"` by "a" is `"b" / "c"`.
 *
 * `except` is worked out in them, and `patterns/` writes them for other engines.
 */
import { obtain } from "../support/maps.js";
import { has, union } from "./charset.js";
import type { CharSet } from "./model.js";

/** Thrown once the expressions of one `Algebra` have outgrown its limit. */
export class TooLarge extends Error {}

/** Keeps the stages that recurse over a body well within the stack. */
const DEEPEST = 400;

/** How much scratch work is allowed for each element of the result. */
const WORK_PER_ELEMENT = 10;

type Form =
  /** One character of a set, or with no set the empty string. */
  | { readonly kind: "literal"; readonly chars: readonly CharSet[] }
  | { readonly kind: "sequence"; readonly items: readonly Regular[] }
  | { readonly kind: "choice"; readonly items: readonly Regular[] }
  | { readonly kind: "repeat"; readonly min: number; readonly max: number; readonly item: Regular }
  /** Matches empty. A tag above 0 opens a group, and any other closes one. */
  | { readonly kind: "tag"; readonly tag: number };

export type Regular = Form & {
  readonly id: number;
  /** The elements that it has when written out. */
  readonly size: number;
  readonly depth: number;
  readonly matchesEmpty: boolean;
  readonly hasTags: boolean;
};

/** One way to read a first character, and what must follow it: a partial derivative (Antimirov, 1996). */
export interface Move {
  readonly set: CharSet;
  /** It is built when first asked for, since that counts as work, and many callers want only the set. */
  rest(): Regular;
}

export const partsOf = (expr: Form): readonly Regular[] =>
  expr.kind === "repeat" ? [expr.item] : "items" in expr ? expr.items : [];

/** Builds each expression once, so that `===` tells when one has been met before. */
export class Algebra {
  private readonly byKey = new Map<string, Regular>();
  private readonly derivatives = new Map<string, Regular>();
  private readonly knownMoves = new Map<Regular, Move[]>();
  private readonly largest: number;
  private mostWork: number;
  private work = 0;
  readonly nothing: Regular;
  readonly empty: Regular;

  constructor(largest: number, mostWork = largest * WORK_PER_ELEMENT) {
    this.largest = largest;
    this.mostWork = mostWork;
    this.nothing = this.intern("/", { kind: "choice", items: [] }, false);
    this.empty = this.intern("", { kind: "literal", chars: [] }, true);
  }

  /** Counts work toward the limit, so that a hopeless case is refused quickly. */
  spend(steps: number): void {
    this.work += steps;
    if (this.work > this.mostWork) throw new TooLarge();
  }

  /** Gives undefined if the result is too large, or takes more than so many steps. */
  attempt<T>(steps: number, work: () => T): T | undefined {
    const { mostWork } = this;
    this.mostWork = Math.min(mostWork, this.work + steps);
    try {
      return work();
    } catch (error) {
      if (error instanceof TooLarge && this.work <= mostWork) return undefined;
      throw error;
    } finally {
      this.mostWork = mostWork;
    }
  }

  oneOf(set: CharSet): Regular {
    return set.length ? this.intern(`'${set}`, { kind: "literal", chars: [set] }, false) : this.nothing;
  }

  tag(tag: number): Regular {
    return this.intern(`<${tag}`, { kind: "tag", tag }, true);
  }

  itemsOf(expr: Regular): readonly Regular[] {
    return expr.kind === "sequence" ? expr.items : expr === this.empty ? [] : [expr];
  }

  optionsOf(expr: Regular): readonly Regular[] {
    if (expr.kind === "repeat" && expr.max === 1) return [...this.optionsOf(expr.item), this.empty];
    return expr.kind === "choice" ? expr.items : [expr];
  }

  sequence(parts: readonly Regular[]): Regular {
    if (parts.includes(this.nothing)) return this.nothing;
    const items: Regular[] = [];
    // `flatMap` takes several times as long.
    for (const part of parts) for (const item of this.itemsOf(part)) items.push(item);
    if (items.length < 2) return items[0] ?? this.empty;
    const matchesEmpty = items.every((item) => item.matchesEmpty);
    return this.intern(" ", { kind: "sequence", items }, matchesEmpty);
  }

  /** Single characters merge into one set, and the empty string is the last resort. */
  choice(options: readonly Regular[]): Regular {
    const all = new Set(options.flatMap((option) => (option.kind === "choice" ? option.items : option)));
    if (all.delete(this.empty)) return this.repeat(0, 1, this.choice([...all]));
    const sets = [...all].flatMap((option) => (option.kind === "literal" ? option.chars : []));
    const merged = sets.length > 1 && this.oneOf(union(sets));
    const items = [...new Set([...all].map((option) => (option.kind === "literal" && merged) || option))];
    if (items.length < 2) return items[0] ?? this.nothing;
    const matchesEmpty = items.some((item) => item.matchesEmpty);
    return this.intern("/", { kind: "choice", items }, matchesEmpty);
  }

  repeat(min: number, max: number, item: Regular): Regular {
    if (max === 0 || item === this.empty) return this.empty;
    if (item === this.nothing) return min === 0 ? this.empty : item;
    if (max === 1 && (min === 1 || item.matchesEmpty)) return item;
    return this.intern(`${min}*${max}`, { kind: "repeat", min, max, item }, min === 0 || item.matchesEmpty);
  }

  /** The same kind of expression, of other parts. */
  mapParts(expr: Regular, map: (part: Regular) => Regular): Regular {
    if (expr.kind === "repeat") return this.repeat(expr.min, expr.max, map(expr.item));
    return "items" in expr ? this[expr.kind](expr.items.map((item) => map(item))) : expr;
  }

  /** What is left of a repeat after one turn. */
  laterTurns({ min, max, item }: Regular & { kind: "repeat" }): Regular {
    return this.repeat(Math.max(min - 1, 0), max - 1, item);
  }

  derivative(expr: Regular, char: number): Regular {
    return obtain(this.derivatives, `${expr.id} ${char}`, () => {
      this.spend(1);
      if (expr.kind === "literal") return expr.chars.some((set) => has(set, char)) ? this.empty : this.nothing;
      return this.choice(leading(expr).map((part, index) => this.resume(expr, index, this.derivative(part, char))));
    });
  }

  /** Followed one at a time, moves lead to no more expressions than there are sets, where derivatives can to far more. */
  moves(expr: Regular): readonly Move[] {
    return obtain(this.knownMoves, expr, () => {
      if (expr.kind === "literal") return expr.chars.map((set) => ({ set, rest: () => this.empty }));
      return leading(expr).flatMap((part, index) =>
        this.moves(part).map(({ set, rest }) => ({ set, rest: once(() => this.resume(expr, index, rest())) })),
      );
    });
  }

  /** What is left of an expression, given what is left of the part that it has begun with. */
  private resume(expr: Regular, index: number, rest: Regular): Regular {
    if (expr.kind === "repeat") return this.sequence([rest, this.laterTurns(expr)]);
    return expr.kind === "sequence" ? this.sequence([rest, ...expr.items.slice(index + 1)]) : rest;
  }

  private intern(operator: string, form: Form, matchesEmpty: boolean): Regular {
    const parts = partsOf(form);
    this.spend(parts.length);
    return obtain(this.byKey, `${operator}(${parts.map(({ id }) => id)})`, () => {
      const size = parts.reduce((sum, part) => sum + part.size, 1);
      const depth = parts.reduce((deepest, part) => Math.max(deepest, part.depth), 0) + 1;
      if (size > this.largest || depth > DEEPEST) throw new TooLarge();
      const hasTags = form.kind === "tag" || parts.some((part) => part.hasTags);
      return Object.assign(form, { id: this.byKey.size, size, depth, matchesEmpty, hasTags });
    });
  }
}

function once(build: () => Regular): () => Regular {
  let built: Regular | undefined;
  return () => (built ??= build());
}

/** The parts of an expression that can hold its first character. */
function leading(expr: Regular): readonly Regular[] {
  const required = expr.kind === "sequence" ? expr.items.findIndex((item) => !item.matchesEmpty) : -1;
  return required < 0 ? partsOf(expr) : partsOf(expr).slice(0, required + 1);
}
