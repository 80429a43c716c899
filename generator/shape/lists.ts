// However a grammar writes a list, its result is one array:
//
//   a *( "," a )      #a      *( a "," ) a      list = a [ "," list ]      list = list "," a / a
//
// A turn of plain values gives an array for each of them, and those arrays stay in step. Any other turn, such as
// `a [ b ]` or `a / b`, is an object in an array of items.

import type { Expr, Repeat } from "../grammar/model.js";
import { written } from "./kinds.js";
import {
  type ChoiceStretch,
  exprOf,
  type FieldName,
  fixed,
  innerStretches,
  isNamed,
  isValue,
  type ListStretch,
  type Sketch,
  type Sketcher,
  type Stretch,
  turnsIn,
  varies,
} from "./stretch.js";
import { textStretch } from "./words.js";

/** As many values of one rule in a row make a list. Fewer are a field each, as in `low "-" high`. */
const FEWEST_IN_ROW = 3;

/** Equal for names of the same field. */
export const nameKey = (name: FieldName): string => (typeof name === "string" ? name : `#${name.id}`);

/** Equal for sketches that give the same fields in the same way. */
export function signature(sketcher: Sketcher, sketch: Sketch): string {
  const sign = (stretch: Stretch): string => {
    if (isValue(stretch)) return `<${nameKey(stretch.name)}>`;
    if (stretch.kind === "fixed") return sketcher.spelling(stretch.expr)?.trim() ?? "";
    if (stretch.kind === "choice")
      return `(${stretch.alternatives.map(({ expr }) => written(sketcher, expr)).join("/")})`;
    return `${stretch.kind === "repeat" ? Math.min(stretch.expr.min, 1) : stretch.kind}(${signature(sketcher, innerStretches(stretch))})`;
  };
  return sketch.map(sign).join("");
}

/** Without the fixed text at its ends. */
export const trim = (sketch: Sketch): Sketch =>
  sketch.slice(sketch.findIndex(varies), sketch.findLastIndex(varies) + 1);

/** Replaces what `trim` keeps. */
function replaceTrimmed(sketch: Sketch, replace: (trimmed: Sketch) => Stretch): Sketch {
  const trimmed = trim(sketch);
  return sketch.toSpliced(sketch.findIndex(varies), trimmed.length, replace(trimmed));
}

export const asTurn = (sketch: Sketch): Sketch =>
  replaceTrimmed(sketch, (trimmed) => ({ kind: "turn", expr: exprOf(trimmed), sketch: trimmed }));

const isPlain = (sketch: Sketch): boolean => sketch.filter(varies).every(isValue);

export function listOf(sketcher: Sketcher, expr: Expr, sketch: Sketch): ListStretch {
  const turns = turnsIn(sketch);
  const isInStep =
    turns.every((turn) => isPlain(turn.sketch)) &&
    new Set(turns.map((turn) => signature(sketcher, turn.sketch))).size === 1;
  return { kind: "list", expr, sketch, hasItems: !isInStep };
}

/** A repeat of more than one turn, given the sketch of its item. */
export function repeatedList(sketcher: Sketcher, expr: Repeat, item: Sketch): ListStretch {
  const sketch = skipsGaps(sketcher, item) ? turnsBetweenGaps(sketcher, item) : asTurn(item);
  return { ...listOf(sketcher, expr, [{ kind: "repeat", expr, sketch }]), repeated: item };
}

/**
 * Whether a turn with nothing in it is only padding. It is where blanks separate the turns, or can surround their comma
 * or semicolon. In a tight list such as `a|b||d`, it is the place of an element that counts.
 */
function skipsGaps(sketcher: Sketcher, item: Sketch): boolean {
  const separator = item.map((stretch) => (varies(stretch) ? "" : (sketcher.spelling(stretch.expr) ?? ""))).join("");
  return /^ *$|^ +[,;] *$|^[,;] +$/.test(separator);
}

/** Makes a turn of each way through the sketch that gives anything. */
function turnsBetweenGaps(sketcher: Sketcher, sketch: Sketch): Sketch {
  const [only, ...others] = sketch.filter(varies);
  const isGap = (inner: Sketch): boolean => inner.every((one) => !varies(one) && sketcher.isPadding(one.expr));
  if (!others.length && only?.kind === "repeat" && only.sketch.some(varies)) {
    return replaceTrimmed(sketch, () => ({ ...only, sketch: asTurn(only.sketch) }));
  }
  if (others.length || only?.kind !== "choice" || !only.alternatives.some((one) => isGap(one.sketch))) {
    return asTurn(sketch);
  }
  const isOne = only.alternatives.filter((one) => !isGap(one.sketch)).length === 1;
  const alternatives = only.alternatives.map((one) => {
    if (isGap(one.sketch)) return one;
    const alone: Stretch = { kind: "choice", expr: one.expr, alternatives: [one] };
    return { ...one, sketch: asTurn(isOne && one.sketch.some(varies) ? one.sketch : [alone]) };
  });
  return replaceTrimmed(sketch, () => ({ ...only, alternatives }));
}

/** HTTP's `#`. Each element gives exactly one value, and commas and empty elements give none. */
export function hashList(sketcher: Sketcher, list: Expr, sketchOf: (expr: Expr) => Sketch): ListStretch {
  const elementOf = (expr: Expr): Sketch => {
    const sketch = sketchOf(expr);
    return isNamed(sketch) ? sketch : [{ ...textStretch(sketcher, expr), name: "items", standsAlone: true }];
  };
  const walk = (expr: Expr): Sketch => {
    if (expr.kind === "repeat") return [{ kind: "repeat", expr, sketch: walk(expr.item) }];
    if (expr.kind !== "sequence") return [fixed(expr)];
    if (expr.listElement) return [{ kind: "turn", expr, sketch: elementOf(expr.items[0]!) }];
    return expr.items.flatMap((item) => (turnsIn(walk(item)).length ? walk(item) : fixed(item)));
  };
  const sketch = walk(list);
  const element = turnsIn(sketch)[0]!.sketch.filter(varies);
  return { kind: "list", expr: list, sketch, hasItems: element.length > 1 || !isPlain(element) };
}

/** `a / a 1*( "," a )` is one list. */
export function asOneList(sketcher: Sketcher, choice: ChoiceStretch): ListStretch | undefined {
  const list = choice.alternatives.map(({ sketch }) => sketch[0]).find((first) => first?.kind === "list");
  const [first] = list?.sketch ?? [];
  if (!list || first?.kind !== "turn" || choice.alternatives.length !== 2) return undefined;
  const isTurn = (sketch: Sketch): boolean => signature(sketcher, sketch) === signature(sketcher, first.sketch);
  const alternatives = choice.alternatives.flatMap(({ expr, sketch }) => {
    if (sketch.length === 1 && sketch[0] === list) return { expr, sketch: list.sketch };
    return isTurn(sketch) ? { expr, sketch: asTurn(sketch) } : [];
  });
  if (alternatives.length < 2) return undefined;
  return { kind: "list", expr: choice.expr, sketch: [{ ...choice, alternatives }], hasItems: list.hasItems };
}

/** Takes into each list the turns that are written beside it, as the first `a` of `a *( "," a )` is. */
export function joinTurns(sketcher: Sketcher, sketch: Sketch): Sketch {
  const varying = [...sketch.keys()].filter((index) => varies(sketch[index]!));
  for (const [rank, index] of varying.entries()) {
    const list = sketch[index]!;
    if (list.kind !== "list" || !list.repeated) continue;
    const join = (start: number, end: number, joined: Sketch): Sketch => {
      const expr = exprOf(sketch.slice(start, end));
      return joinTurns(sketcher, sketch.toSpliced(start, end - start, { ...list, expr, sketch: joined }));
    };
    for (let size = turnsIn(list.sketch)[0]!.sketch.length; size > 0; size--) {
      if (rank >= size) {
        const [start, end] = [varying[rank - size]!, varying[rank - 1]! + 1];
        const between = sketch.slice(end, index);
        const turn = anotherTurn(sketcher, list, sketch.slice(start, end), between, "endsWith");
        if (turn) return join(start, index + 1, [...turn, ...between, ...list.sketch]);
      }
      if (rank + size < varying.length) {
        const [start, end] = [varying[rank + 1]!, varying[rank + size]! + 1];
        const between = sketch.slice(index + 1, start);
        const turn = anotherTurn(sketcher, list, sketch.slice(start, end), between, "startsWith");
        if (turn) return join(index, end, [...list.sketch, ...between, ...turn]);
      }
    }
  }
  return joinRows(sketch);
}

/** A turn of plain values may lack those at the list's edge, as the first of `term *( operator term )` does. */
function anotherTurn(
  sketcher: Sketcher,
  list: ListStretch,
  beside: Sketch,
  between: Sketch,
  edge: "startsWith" | "endsWith",
): Sketch | undefined {
  const item = list.repeated!;
  const sign = (sketch: Sketch): string => signature(sketcher, sketch);
  const hasGaps = skipsGaps(sketcher, item);
  // In `a "=" a *( "," a )`, the first is not of the list.
  const separator = sign(item.filter((stretch) => !varies(stretch)));
  const isSeparated = [...sign(between)].every((char) => separator.includes(char));
  if (!isSeparated && (edge === "endsWith" || !isPlain(beside))) return undefined;
  const turn = hasGaps ? turnsBetweenGaps(sketcher, beside) : asTurn(beside);
  if (sign(beside) === sign(trim(item))) return turn;

  const [own, other] = [turnsIn(list.sketch), turnsIn(turn)];
  const isBare = (sketch: Sketch): boolean =>
    sketch.every((one) =>
      varies(one) ? one.kind === "turn" || isBare(innerStretches(one)) : sketcher.isPadding(one.expr),
    );
  if (other.length !== 1 || !isBare(turn)) return undefined;
  const [ours, theirs] = [sign(own[0]!.sketch), sign(other[0]!.sketch)];
  return (list.hasItems ? ours === theirs : ours[edge](theirs)) ? turn : undefined;
}

/** `octet "." octet "." octet "." octet` is a list too. */
function joinRows(sketch: Sketch): Sketch {
  for (const [start, first] of sketch.entries()) {
    if (first.kind !== "rule") continue;
    const isOther = (stretch: Stretch, index: number): boolean =>
      index > start && varies(stretch) && !(stretch.kind === "rule" && stretch.name === first.name);
    const end = sketch.findIndex(isOther);
    const row = trim(sketch.slice(start, end < 0 ? undefined : end));
    if (row.filter(varies).length < FEWEST_IN_ROW) continue;
    const turns = row.flatMap((stretch) => (varies(stretch) ? asTurn([stretch]) : stretch));
    return joinRows(
      sketch.toSpliced(start, row.length, { kind: "list", expr: exprOf(row), sketch: turns, hasItems: false }),
    );
  }
  return sketch;
}
