// The first derivation, by its definition. Of two, the first is the one that:
//
// 1. treats better the first token that they treat differently;
// 2. else, does not end a list on an empty item at the last place where just one of them does;
// 3. else, has the lesser decisions, written in pre-order.
//
// What surrounds a part can change only how it treats the words and places at its edges. So of the readings of a part
// that agree there, only the first is kept.

import type { Choice, Expr, Grammar, Literal, Repeat, Sequence } from "../../../generator/grammar/model.js";
import { cutAtNumber } from "./counts.js";
import type { Ends } from "./ends.js";
import { isInWord, treatmentIn } from "./treatment.js";

export interface Derivation {
  rule: number;
  start: number;
  end: number;
  children: Derivation[];
}

interface Reading {
  /** By the position where a token starts, its treatment if that is not the best. */
  tokens: Map<number, number>;
  /** By position, what was passed there, in order: "e" for an empty item, and "l" for the end of a list. */
  places: Map<number, string>;
  /** An alternative's index, or in a repeat MORE or STOP. */
  decisions: number[];
  nodes: Derivation[];
}

/** Positions to cover exactly, with the rules that are already open over just these positions. */
interface Span {
  start: number;
  end: number;
  open: readonly number[];
}

/** What the expressions around one make of its characters. */
type Context = "plain" | "class" | "except";

/** An expression, and how many of its items or turns are done. */
type Rest = [Expr, number];

const [SPELLED, TEXT, CUT] = [0, 1, 2];
const [MORE, STOP] = [0, 1];

const NOTHING: Reading = { tokens: new Map(), places: new Map(), decisions: [], nodes: [] };

function merged<T>(head: Map<number, T>, tail: Map<number, T>, join: (first: T, second: T) => T): Map<number, T> {
  if (head.size === 0 || tail.size === 0) return head.size ? head : tail;
  const both = new Map(head);
  for (const [at, value] of tail) both.set(at, head.has(at) ? join(head.get(at), value) : value);
  return both;
}

function concatenate(head: Reading, tail: Reading): Reading {
  if (head === NOTHING || tail === NOTHING) return head === NOTHING ? tail : head;
  const tokens = merged(head.tokens, tail.tokens, Math.max);
  const places = merged(head.places, tail.places, (first, second) => first + second);
  return { tokens, places, decisions: [...head.decisions, ...tail.decisions], nodes: [...head.nodes, ...tail.nodes] };
}

const endsOnEmptyItem = ({ places }: Reading, at: number) => /e.*l/.test(places.get(at) ?? "");

const keysOf = (a: Map<number, unknown>, b: Map<number, unknown>) => [...a.keys(), ...b.keys()].sort((x, y) => x - y);

function inOrder(a: Reading, b: Reading): number {
  const at = a.decisions.findIndex((decision, index) => decision !== b.decisions[index]);
  return a.decisions[at] - b.decisions[at];
}

function byDefinition(a: Reading, b: Reading): number {
  const differences = [
    ...keysOf(a.tokens, b.tokens).map((at) => (a.tokens.get(at) ?? SPELLED) - (b.tokens.get(at) ?? SPELLED)),
    ...keysOf(a.places, b.places)
      .reverse()
      .map((at) => Number(endsOnEmptyItem(a, at)) - Number(endsOnEmptyItem(b, at))),
  ];
  return differences.find((difference) => difference !== 0) ?? inOrder(a, b);
}

const narrow = (whole: Span, start: number, end: number): Span =>
  start === whole.start && end === whole.end ? whole : { start, end, open: [] };

const treatments = new WeakMap<Grammar, ReturnType<typeof treatmentIn>>();

/** With `isByOrderAlone`, only the third criterion counts. */
export function firstDerivation(
  grammar: Grammar,
  rule: number,
  values: readonly number[],
  ends: Ends,
  isByOrderAlone: boolean,
): Derivation | undefined {
  if (!treatments.has(grammar)) treatments.set(grammar, treatmentIn(grammar));
  const { optionsOf, offersClass, cutsWords, isItem, isList } = treatments.get(grammar);
  const compare = isByOrderAlone ? inOrder : byDefinition;
  const memo = new Map<Expr, Map<string, Reading[]>>();
  const isInsideWord = (at: number) => isInWord(values[at - 1]) && isInWord(values[at]);
  const tokenStart = (at: number) => (isInsideWord(at) ? tokenStart(at - 1) : at);

  function keepFirsts(readings: Reading[], { start, end }: Span): Reading[] {
    const edgeOf = (reading: Reading, at: number, half: "e" | "l") => {
      if (isInsideWord(at)) return reading.tokens.get(tokenStart(at));
      return endsOnEmptyItem(reading, at) ? "both" : Boolean(reading.places.get(at)?.includes(half));
    };
    const firsts = new Map<string, Reading>();
    for (const reading of readings) {
      const edges = `${edgeOf(reading, start, "l")} ${edgeOf(reading, end, "e")}`;
      if (!firsts.has(edges) || compare(reading, firsts.get(edges)) < 0) firsts.set(edges, reading);
    }
    return [...firsts.values()];
  }

  /** The readings of what is left of `expr` after `done` of its items or turns. */
  function read(expr: Expr, span: Span, outer: Context, done = 0): Reading[] {
    if (done === 0 && !ends(expr, span.start).has(span.end)) return [];
    const context = expr.isText ? "except" : outer === "plain" && offersClass(expr) ? "class" : outer;
    const known = memo.get(expr) ?? new Map();
    memo.set(expr, known);
    const key = `${done} ${span.start} ${span.end} ${span.open} ${context}`;
    if (!known.has(key)) known.set(key, keepFirsts(readAfresh(expr, span, context, done), span));
    return known.get(key);
  }

  function readAfresh(expr: Expr, span: Span, context: Context, done: number): Reading[] {
    switch (expr.kind) {
      case "literal":
        return [readLiteral(expr, span, context)];
      case "sequence":
        return readSequence(expr, span, context, done);
      case "choice":
        return readChoice(expr, span, context);
      case "repeat":
        return readRepeat(expr, span, context, done);
      case "reference":
        return readRule(expr.rule, span, context);
    }
  }

  function readLiteral({ chars }: Literal, { start }: Span, context: Context): Reading {
    const isText = context === "except" || (context === "class" && chars.length === 1);
    const positions = chars.map((_, index) => start + index).filter((at) => values[at] !== 0x20 && values[at] !== 0x09);
    return isText ? { ...NOTHING, tokens: new Map(positions.map((at) => [tokenStart(at), TEXT])) } : NOTHING;
  }

  function readSequence(sequence: Sequence, span: Span, context: Context, done: number): Reading[] {
    const split = (item: Expr, restAfter: (end: number) => Rest) =>
      readSplit(sequence, item, span.start, restAfter, span, context);
    const cut = cutAtNumber(sequence);
    if (cut && done === 0) return split(cut.before, () => [sequence, 1]);
    if (cut) return split(cut.number, (end) => [cut.restFor(values.slice(span.start, end)), 0]);
    if (done === sequence.items.length) return span.start === span.end ? [NOTHING] : [];
    return split(sequence.items[done], () => [sequence, done + 1]);
  }

  function readChoice(choice: Choice, span: Span, context: Context): Reading[] {
    return choice.items.flatMap((item, index) =>
      read(item, span, context).map((reading) => concatenate({ ...NOTHING, decisions: [index] }, reading)),
    );
  }

  function readRepeat(repeat: Repeat, span: Span, context: Context, done: number): Reading[] {
    const { start, end } = span;
    const isOwed = done < repeat.min;
    // A turn beyond the minimum never matches empty: the repeat stops if and only if nothing is left.
    if (!isOwed && start === end) {
      const passed = (isList(repeat) ? "l" : "") + (done === 0 && isItem(repeat) ? "e" : "");
      const counts = context !== "except" && !isInWord(values[start - 1]);
      return [{ ...NOTHING, places: new Map(counts ? [[start, passed]] : []), decisions: [STOP] }];
    }
    if (done === repeat.max) return [];
    // Without an upper bound, the count no longer matters.
    const next = repeat.max === Infinity && !isOwed ? repeat.min + 1 : done + 1;
    const isCut = done > 0 && context !== "except" && isInsideWord(start) && cutsWords(repeat);
    const turn = { ...NOTHING, tokens: new Map(isCut ? [[tokenStart(start), CUT]] : []), decisions: [MORE] };
    return readSplit(repeat, repeat.item, isOwed ? start : start + 1, () => [repeat, next], span, context).map(
      (reading) => concatenate(turn, reading),
    );
  }

  function readRule(id: number, { start, end, open }: Span, context: Context): Reading[] {
    if (open.includes(id)) return [];
    return read(grammar.rules[id].body, { start, end, open: [...open, id].sort() }, context).map((body) => ({
      ...body,
      nodes: [{ rule: id, start, end, children: body.nodes }],
    }));
  }

  /** A part of `parent` that ends no sooner than `earliest`, and then the rest, for every split. */
  function readSplit(
    parent: Expr,
    part: Expr,
    earliest: number,
    restAfter: (end: number) => Rest,
    span: Span,
    context: Context,
  ): Reading[] {
    const inner = context === "except" || optionsOf(parent).includes(part) ? context : "plain";
    return [...ends(part, span.start)]
      .filter((split) => split >= earliest && split <= span.end)
      .flatMap((split) => {
        const [rest, done] = restAfter(split);
        const tails = read(rest, narrow(span, split, span.end), context, done);
        const heads = tails.length ? read(part, narrow(span, span.start, split), inner) : [];
        return heads.flatMap((head) => tails.map((tail) => concatenate(head, tail)));
      });
  }

  return readRule(rule, { start: 0, end: values.length, open: [] }, "plain").sort(compare)[0]?.nodes[0];
}
