/**
 * `<N times X>`: X, as many times as the earlier element N of the same rule says.
 *
 *   netstring = length ":" <length times OCTET> ","
 *
 * becomes a repeat that names a number, with empty literals that show where that number is read.
 */
import { obtain } from "../support/maps.js";
import { type Operand, readOperand } from "./except-prose.js";
import type { CharSet, Expr, NumberEdge, Repeat, Sequence } from "./model.js";
import type { Diagnostic } from "./syntax/diagnostic.js";
import type { Span } from "./syntax/source.js";

export interface CountProse {
  /** The name of the rule that gives the number. */
  readonly number: string;
  readonly item: Operand;
}

export function readCount(text: string): CountProse | undefined {
  const [, number, phrase] = /^([a-z][\w-]*) times (\S+|(?:%[si])?"[^"]*")$/i.exec(text) ?? [];
  const item = phrase === undefined ? undefined : readOperand(phrase);
  return item && { number: number!, item };
}

/** A repeat around a count is written out turn by turn, so it has a limit. */
const MOST_TURNS_AROUND = 16;

/** The counts of one grammar, from when their prose is read until each has its number. */
export class Counts {
  private readonly bodyOf: (rule: number) => Expr | undefined;
  /** The rule that each count names. Until it is bound, its `times` is its own index here, negated. */
  private readonly unbound: { readonly rule: number; readonly name: string; readonly span: Span }[] = [];
  private numbers = 0;

  constructor(bodyOf: (rule: number) => Expr | undefined) {
    this.bodyOf = bodyOf;
  }

  add(rule: number, name: string, item: Expr, span: Span): Repeat {
    return { kind: "repeat", min: 0, max: Infinity, item, times: -this.unbound.push({ rule, name, span }), span };
  }

  /** Ties each count in a rule's body to the nearest element before it that is its number's rule. */
  bind(body: Expr, problems: Diagnostic[]): Expr {
    return this.unbound.length ? this.bindWithin(body, new Map(), problems, new Map()) : body;
  }

  /** `earlier` has, by rule, a way to get the number of an element that is certain to have been read. */
  private bindWithin(
    expr: Expr,
    earlier: ReadonlyMap<number, () => number | string>,
    problems: Diagnostic[],
    done: Map<Expr, Expr>,
  ): Expr {
    if (!hasUnbound(expr)) return expr;
    return obtain(done, expr, () => {
      if (expr.kind === "sequence") return this.bindSequence(expr, earlier, problems, done);
      if (expr.kind === "choice")
        return { ...expr, items: expr.items.map((item) => this.bindWithin(item, earlier, problems, done)) };
      const repeat = expr as Repeat;
      if (repeat.times === undefined) {
        const isTooLong = (repeat.max === Infinity ? repeat.min : repeat.max) > MOST_TURNS_AROUND;
        const tooLong = (): string =>
          `must not be repeated from outside a repeat of more than ${MOST_TURNS_AROUND} turns`;
        const visible = isTooLong ? new Map([...earlier.keys()].map((rule) => [rule, tooLong])) : earlier;
        return { ...repeat, item: this.bindWithin(repeat.item, visible, problems, done) };
      }
      const { rule, name, span } = this.unbound[-repeat.times - 1]!;
      const number = earlier.get(rule)?.() ?? "must come before it in this rule, and not within an option or a choice";
      if (typeof number === "number") return { ...repeat, times: number };
      problems.push({
        severity: "error",
        code: "bad-count",
        message: `the number "${name}" of this count ${number}`,
        span,
      });
      return { kind: "choice", items: [], span };
    });
  }

  private bindSequence(
    sequence: Sequence,
    outer: ReadonlyMap<number, () => number | string>,
    problems: Diagnostic[],
    done: Map<Expr, Expr>,
  ): Expr {
    const earlier = new Map(outer);
    const numbered = new Map<number, Omit<NumberEdge, "edge">>();
    const items = withoutParentheses(sequence).map((item, index) => {
      if (item.kind !== "reference") return this.bindWithin(item, earlier, problems, done);
      earlier.set(item.rule, () => {
        const radix = radixOf(item, this.bodyOf);
        if (!radix) return "must be made of decimal or hexadecimal digits alone";
        return obtain(numbered, index, () => ({ number: this.numbers++, radix })).number;
      });
      return item;
    });
    const { source, end } = sequence.span;
    const edgeAt = (index: number, edge: NumberEdge["edge"]): Expr[] => {
      const number = numbered.get(index);
      return number
        ? [{ kind: "literal", chars: [], numberEdge: { edge, ...number }, span: { source, start: end, end } }]
        : [];
    };
    const drops = [...items.keys()].reverse().flatMap((index) => edgeAt(index, "drop"));
    return {
      ...sequence,
      items: [...items.flatMap((item, index) => [...edgeAt(index, "open"), item, ...edgeAt(index, "close")]), ...drops],
    };
  }
}

/** Nothing if it is not made of digits alone. */
export function radixOf(number: Expr, bodyOf: (rule: number) => Expr | undefined): 10 | 16 | undefined {
  const sets: CharSet[] = [];
  const exprs = new Set([number]);
  for (const expr of exprs) {
    const inner: readonly (Expr | undefined)[] = expr.kind === "reference" ? [bodyOf(expr.rule)] : childrenOf(expr);
    if (inner.includes(undefined) || (expr.kind === "repeat" && expr.times !== undefined)) return undefined;
    for (const child of inner) exprs.add(child!);
    if (expr.kind === "literal") sets.push(...expr.chars);
  }
  const isWithin = (digits: RegExp): boolean =>
    sets.flat().every(([first, last]) => last - first < 10 && digits.test(String.fromCodePoint(first, last)));
  if (isWithin(/^[0-9]{2}$/)) return 10;
  return isWithin(/^([0-9]{2}|[A-F]{2}|[a-f]{2})$/) ? 16 : undefined;
}

function childrenOf(expr: Expr): readonly Expr[] {
  if (expr.kind === "repeat") return [expr.item];
  return expr.kind === "sequence" || expr.kind === "choice" ? expr.items : [];
}

const hasUnbound = (expr: Expr): boolean =>
  (expr.kind === "repeat" && (expr.times ?? 0) < 0) || childrenOf(expr).some(hasUnbound);

function withoutParentheses({ items }: Sequence): Expr[] {
  return items.flatMap((item) =>
    item.kind === "sequence" && !item.listElement && !item.isText ? withoutParentheses(item) : item,
  );
}

/** The counts in an expression, short of following a reference. */
export const countsIn = (expr: Expr): Repeat[] => [
  ...(expr.kind === "repeat" && expr.times !== undefined ? [expr] : []),
  ...childrenOf(expr).flatMap(countsIn),
];

export const hasCount = (expr: Expr): boolean => countsIn(expr).length > 0;
