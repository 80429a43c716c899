/**
 * Expressions without references, simplified as they are built, and their derivatives (Brzozowski, 1964).
 * The derivative by a character is what must follow it: that of `"ab" / "ac"` by "a" is `"b" / "c"`.
 */
import { numberOf, obtain } from "../support/maps.js";
import type { Span } from "../syntax/source.js";
import { has, union } from "./charset.js";
import type { CharSet, Expr } from "./model.js";

/** Thrown once the expressions of one `Algebra` have outgrown its limit. */
export class TooLarge extends Error {}

/** Keeps the stages that recurse over a body well within the stack. */
const DEEPEST = 400;

/** How much scratch work is allowed for each element of the result. */
const WORK_PER_ELEMENT = 10;

interface Facts {
  /** The elements that it has when written out. */
  readonly size: number;
  readonly depth: number;
  readonly matchesEmpty: boolean;
}

/** Builds each expression once, so that `===` tells when a derivative has been met before. */
export class Algebra {
  private readonly byKey = new Map<string, Expr>();
  private readonly ids = new Map<Expr, number>();
  private readonly facts = new Map<Expr, Facts>();
  private readonly derivatives = new Map<string, Expr>();
  private readonly span: Span;
  private readonly largest: number;
  private work = 0;
  readonly nothing: Expr;
  readonly empty: Expr;

  constructor(span: Span, largest: number) {
    this.span = span;
    this.largest = largest;
    this.nothing = this.intern("/", { kind: "choice", items: [], span }, [], false);
    this.empty = this.intern("", { kind: "literal", chars: [], span }, [], true);
  }

  id(expr: Expr): number {
    return numberOf(this.ids, expr);
  }

  /** Counts work toward the limit, so that a hopeless case is refused quickly. */
  spend(steps: number): void {
    this.work += steps;
    if (this.work > this.largest * WORK_PER_ELEMENT) throw new TooLarge();
  }

  size(expr: Expr): number {
    return this.facts.get(expr)!.size;
  }

  matchesEmpty(expr: Expr): boolean {
    return this.facts.get(expr)!.matchesEmpty;
  }

  oneOf(set: CharSet): Expr {
    if (set.length === 0) return this.nothing;
    return this.intern(`'${set}`, { kind: "literal", chars: [set], span: this.span }, [], false);
  }

  sequence(parts: readonly Expr[]): Expr {
    if (parts.includes(this.nothing)) return this.nothing;
    const items = parts.flatMap((part) => (part.kind === "sequence" ? part.items : part === this.empty ? [] : part));
    if (items.length < 2) return items[0] ?? this.empty;
    const matchesEmpty = items.every((item) => this.matchesEmpty(item));
    return this.intern(" ", { kind: "sequence", items, span: this.span }, items, matchesEmpty);
  }

  /** Single characters merge into one set, and the empty string is the last resort. */
  choice(options: readonly Expr[]): Expr {
    const all = new Set(options.flatMap((option) => (option.kind === "choice" ? option.items : option)));
    if (all.delete(this.empty)) return this.repeat(0, 1, this.choice([...all]));
    const set = union([...all].flatMap((option) => (option.kind === "literal" ? option.chars : [])));
    const items = [...new Set([...all].map((option) => (option.kind === "literal" ? this.oneOf(set) : option)))];
    if (items.length < 2) return items[0] ?? this.nothing;
    const matchesEmpty = items.some((item) => this.matchesEmpty(item));
    return this.intern("/", { kind: "choice", items, span: this.span }, items, matchesEmpty);
  }

  repeat(min: number, max: number, item: Expr): Expr {
    if (max === 0 || item === this.empty) return this.empty;
    if (item === this.nothing) return min === 0 ? this.empty : item;
    const matchesEmpty = this.matchesEmpty(item);
    if (max === 1 && (min === 1 || matchesEmpty)) return item;
    const repeat: Expr = { kind: "repeat", min, max, item, span: this.span };
    return this.intern(`${min}*${max}`, repeat, [item], min === 0 || matchesEmpty);
  }

  /** The sets that a match's first character is taken from. */
  firstSets(expr: Expr): readonly CharSet[] {
    if (expr.kind === "literal") return expr.chars;
    if (expr.kind === "repeat") return this.firstSets(expr.item);
    if (expr.kind === "reference") return [];
    const items = expr.kind === "sequence" ? this.leading(expr.items) : expr.items;
    return [...new Set(items.flatMap((item) => this.firstSets(item)))];
  }

  derivative(expr: Expr, char: number): Expr {
    return obtain(this.derivatives, `${this.id(expr)} ${char}`, () => {
      this.spend(1);
      const after = (item: Expr): Expr => this.derivative(item, char);
      switch (expr.kind) {
        case "choice":
          return this.choice(expr.items.map(after));
        case "sequence":
          return this.choice(
            this.leading(expr.items).map((item, index) => this.sequence([after(item), ...expr.items.slice(index + 1)])),
          );
        case "repeat":
          return this.sequence([after(expr.item), this.repeat(Math.max(expr.min - 1, 0), expr.max - 1, expr.item)]);
        default:
          return this.firstSets(expr).some((set) => has(set, char)) ? this.empty : this.nothing;
      }
    });
  }

  /** The items of a sequence that can hold its first character. */
  private leading(items: readonly Expr[]): readonly Expr[] {
    const required = items.findIndex((item) => !this.matchesEmpty(item));
    return required < 0 ? items : items.slice(0, required + 1);
  }

  private intern(operator: string, expr: Expr, children: readonly Expr[], matchesEmpty: boolean): Expr {
    this.spend(children.length);
    return obtain(this.byKey, `${operator}(${children.map((child) => this.id(child))})`, () => {
      const inner = children.map((child) => this.facts.get(child)!);
      const size = inner.reduce((sum, child) => sum + child.size, 1);
      const depth = inner.reduce((deepest, child) => Math.max(deepest, child.depth), 0) + 1;
      if (size > this.largest || depth > DEEPEST) throw new TooLarge();
      this.facts.set(expr, { size, depth, matchesEmpty });
      return expr;
    });
  }
}
