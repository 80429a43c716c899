// However a grammar writes a list, its result is one array:
//
//   a *( "," a )      #a      *( a "," ) a      list = a [ "," list ]      list = list "," a / a
//
// A turn of plain values gives an array for each of them, and those arrays stay in step. Any other turn, such as
// `a [ b ]` or `a / b`, is an object in an array of items.

import { charsOf, overlaps } from "../../grammar/charset.js";
import type { Expr, Repeat } from "../../grammar/model.js";
import {
  type Alternative,
  type ChoiceElement,
  type Element,
  type Elements,
  exprOf,
  type FieldName,
  fixed,
  innerElements,
  isNamed,
  isValue,
  type ListElement,
  type RuleContext,
  turnsIn,
  valuesIn,
  varies,
} from "./elements.js";
import { written } from "./kinds.js";
import { textElement } from "./words.js";

/** As many values of one rule in a row make a list. Two have a role each, as in `low "-" high`, and so are a field each. */
const FEWEST_IN_ROW = 3;

/** Equal for names of the same field. */
export const nameKey = (name: FieldName): string => (typeof name === "string" ? name : `#${name.id}`);

/** Equal for sequences that give the same fields in the same way. */
export function signature(context: RuleContext, elements: Elements): string {
  const sign = (element: Element): string => {
    if (isValue(element)) return `<${nameKey(element.name)}>`;
    if (element.kind === "fixed") return context.spelling(element.expr)?.trim() ?? "";
    if (element.kind === "choice")
      return `(${element.alternatives.map(({ expr }) => written(context, expr)).join("/")})`;
    return `${element.kind === "repeat" ? Math.min(element.expr.min, 1) : element.kind}(${signature(context, innerElements(element))})`;
  };
  return elements.map(sign).join("");
}

/** Without the fixed text at its ends. */
export const trim = (elements: Elements): Elements =>
  elements.slice(elements.findIndex(varies), elements.findLastIndex(varies) + 1);

/** Replaces what `trim` keeps. */
function replaceTrimmed(elements: Elements, replace: (trimmed: Elements) => Element): Elements {
  const trimmed = trim(elements);
  return elements.toSpliced(elements.findIndex(varies), trimmed.length, replace(trimmed));
}

export const asTurn = (elements: Elements): Elements =>
  replaceTrimmed(elements, (trimmed) => ({ kind: "turn", expr: exprOf(trimmed), elements: trimmed }));

const isPlain = (elements: Elements): boolean => elements.filter(varies).every(isValue);

export function listOf(context: RuleContext, expr: Expr, elements: Elements): ListElement {
  const turns = turnsIn(elements);
  const isInStep =
    turns.every((turn) => isPlain(turn.elements)) &&
    new Set(turns.map((turn) => signature(context, turn.elements))).size === 1;
  return { kind: "list", expr, elements, hasItems: !isInStep };
}

/** A repeat of more than one turn, given the elements of its item. */
export function repeatedList(context: RuleContext, expr: Repeat, item: Elements): ListElement {
  const elements = skipsGaps(context, item) ? turnsBetweenGaps(context, item) : asTurn(item);
  return { ...listOf(context, expr, [{ kind: "repeat", expr, elements }]), repeated: item };
}

/**
 * Whether a turn with nothing in it is only padding. It is where spaces or a run of blanks separate the turns, or blanks
 * can surround their comma or semicolon. After a separator that stands alone, as in `a|b||d` or between single tabs or
 * line ends, it is a place that counts.
 */
function skipsGaps(context: RuleContext, item: Elements): boolean {
  const separator = item.filter((element) => !varies(element)).map(({ expr }) => expr);
  const spelling = separator.map((expr) => context.spelling(expr) ?? "").join("");
  const isLoose = (expr: Expr): boolean =>
    overlaps(context.alphabet(expr), charsOf(" ")) || context.measures.longest(expr) === Infinity;
  if (/^ +$/.test(spelling))
    return separator.some(isLoose) || separator.every((one) => !context.measures.shortest(one));
  return /^$|^ +[,;] *$|^[,;] +$/.test(spelling);
}

/** Makes a turn of each way through the elements that gives anything. */
function turnsBetweenGaps(context: RuleContext, elements: Elements): Elements {
  const [only, ...others] = elements.filter(varies);
  const isGap = (inner: Elements): boolean => inner.every((one) => !varies(one) && context.isPadding(one.expr));
  if (!others.length && only?.kind === "repeat" && only.elements.some(varies)) {
    return replaceTrimmed(elements, () => ({ ...only, elements: asTurn(only.elements) }));
  }
  if (others.length || only?.kind !== "choice" || !only.alternatives.some((one) => isGap(one.elements))) {
    return asTurn(elements);
  }
  const isOne = only.alternatives.filter((one) => !isGap(one.elements)).length === 1;
  const alternatives = only.alternatives.map((one) => {
    if (isGap(one.elements)) return one;
    const alone: Element = { kind: "choice", expr: one.expr, alternatives: [one] };
    return { ...one, elements: asTurn(isOne && one.elements.some(varies) ? one.elements : [alone]) };
  });
  return replaceTrimmed(elements, () => ({ ...only, alternatives }));
}

/** HTTP's `#`. Each element gives exactly one value, and commas and empty elements give none. */
export function hashList(context: RuleContext, list: Expr, classify: (expr: Expr) => Elements): ListElement {
  const turnOf = (expr: Expr): Elements => {
    const elements = classify(expr);
    return isNamed(elements) ? elements : [{ ...textElement(context, expr), name: "items", standsAlone: true }];
  };
  const walk = (expr: Expr): Elements => {
    if (expr.kind === "repeat") return [{ kind: "repeat", expr, elements: walk(expr.item) }];
    if (expr.kind !== "sequence") return [fixed(expr)];
    if (expr.listElement) return [{ kind: "turn", expr, elements: turnOf(expr.items[0]!) }];
    return expr.items.flatMap((item) => (turnsIn(walk(item)).length ? walk(item) : fixed(item)));
  };
  const elements = walk(list);
  const values = turnsIn(elements)[0]!.elements.filter(varies);
  return { kind: "list", expr: list, elements, hasItems: values.length > 1 || !isPlain(values) };
}

/** `a / a 1*( "," a )` is one list. */
export function asOneList(context: RuleContext, choice: ChoiceElement): ListElement | undefined {
  const list = choice.alternatives.map(({ elements }) => elements[0]).find((first) => first?.kind === "list");
  const [first] = list?.elements ?? [];
  if (!list || first?.kind !== "turn" || choice.alternatives.length !== 2) return undefined;
  const isTurn = (elements: Elements): boolean => signature(context, elements) === signature(context, first.elements);
  const alternatives = choice.alternatives.flatMap(({ expr, elements }) => {
    if (elements.length === 1 && elements[0] === list) return { expr, elements: list.elements };
    return isTurn(elements) ? { expr, elements: asTurn(elements) } : [];
  });
  if (alternatives.length < 2) return undefined;
  return { kind: "list", expr: choice.expr, elements: [{ ...choice, alternatives }], hasItems: list.hasItems };
}

/** Takes into each list the turns that are written beside it, as the first `a` of `a *( "," a )` is. */
export function joinTurns(context: RuleContext, elements: Elements): Elements {
  const varying = [...elements.keys()].filter((index) => varies(elements[index]!));
  for (const [rank, index] of varying.entries()) {
    const list = elements[index]!;
    if (list.kind !== "list" || !list.repeated) continue;
    const join = (start: number, end: number, joined: Elements): Elements => {
      const expr = exprOf(elements.slice(start, end));
      return joinTurns(context, elements.toSpliced(start, end - start, { ...list, expr, elements: joined }));
    };
    for (let size = turnsIn(list.elements)[0]!.elements.length; size > 0; size--) {
      if (rank >= size) {
        const [start, end] = [varying[rank - size]!, varying[rank - 1]! + 1];
        const between = elements.slice(end, index);
        const turn = anotherTurn(context, list, elements.slice(start, end), between, "endsWith");
        if (turn) return join(start, index + 1, [...turn, ...between, ...list.elements]);
      }
      if (rank + size < varying.length) {
        const [start, end] = [varying[rank + 1]!, varying[rank + size]! + 1];
        const between = elements.slice(index + 1, start);
        const turn = anotherTurn(context, list, elements.slice(start, end), between, "startsWith");
        if (turn) return join(index, end, [...list.elements, ...between, ...turn]);
      }
    }
  }
  return joinRows(elements, () => FEWEST_IN_ROW);
}

/** A turn of plain values may lack those at the list's edge, as the first of `term *( operator term )` does. */
function anotherTurn(
  context: RuleContext,
  list: ListElement,
  beside: Elements,
  between: Elements,
  edge: "startsWith" | "endsWith",
): Elements | undefined {
  const item = list.repeated!;
  const sign = (elements: Elements): string => signature(context, elements);
  const hasGaps = skipsGaps(context, item);
  // In `a "=" a *( "," a )`, the first is not of the list.
  const separator = sign(item.filter((element) => !varies(element)));
  const isSeparated = [...sign(between)].every((char) => separator.includes(char));
  if (!isSeparated && (edge === "endsWith" || !isPlain(beside))) return undefined;
  const turn = hasGaps ? turnsBetweenGaps(context, beside) : asTurn(beside);
  if (sign(beside) === sign(trim(item))) return turn;

  const [own, other] = [turnsIn(list.elements), turnsIn(turn)];
  const isBare = (elements: Elements): boolean =>
    elements.every((one) =>
      varies(one) ? one.kind === "turn" || isBare(innerElements(one)) : context.isPadding(one.expr),
    );
  if (other.length !== 1 || !isBare(turn)) return undefined;
  const [ours, theirs] = [sign(own[0]!.elements), sign(other[0]!.elements)];
  return (list.hasItems ? ours === theirs : ours[edge](theirs)) ? turn : undefined;
}

/**
 * Alternatives share their fields, so where one has a list of a rule, that rule's field is an array in all of them.
 * In `"OR" SP key SP key / "(" 1*key ")"`, both keys of the first go into it.
 */
export function shareArrays(alternatives: readonly Alternative[]): Alternative[] {
  const lists = alternatives.flatMap(({ elements }) => elements.filter((one) => one.kind === "list" && !one.hasItems));
  const arrays = new Set(valuesIn(lists).map(({ name }) => name));
  const fewest = (name: FieldName): number => (arrays.has(name) ? 2 : FEWEST_IN_ROW);
  return alternatives.map(({ expr, elements }) => ({ expr, elements: joinRows(elements, fewest) }));
}

/** `octet "." octet "." octet "." octet` is a list too. */
function joinRows(elements: Elements, fewest: (name: FieldName) => number): Elements {
  for (const [start, first] of elements.entries()) {
    if (first.kind !== "rule") continue;
    const isOther = (element: Element, index: number): boolean =>
      index > start && varies(element) && !(element.kind === "rule" && element.name === first.name);
    const end = elements.findIndex(isOther);
    const row = trim(elements.slice(start, end < 0 ? undefined : end));
    if (row.filter(varies).length < fewest(first.name)) continue;
    const turns = row.flatMap((element) => (varies(element) ? asTurn([element]) : element));
    const list: ListElement = { kind: "list", expr: exprOf(row), elements: turns, hasItems: false };
    return joinRows(elements.toSpliced(start, row.length, list), fewest);
  }
  return elements;
}
