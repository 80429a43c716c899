// Single characters in a mixed repeat come as runs:
//
//   *( literals / expression )     is sketched as     *( literals *literals / expression )
//
// with the new repeat inside one text. The language is the same. So is the first parse, as long as a run goes on only
// over characters that no earlier alternative could begin with; before any other, it ends and the choice is made anew.

import { difference, union } from "../grammar/charset.js";
import type { CharSet, Expr, Repeat } from "../grammar/model.js";
import { type Alternative, alternativesOf, type ChoiceStretch, type Sketch, type Sketcher } from "./stretch.js";
import { BLANKS, isBlank, LETTERS, overlaps, ruleAt, sizeOf } from "./traits.js";
import { textStretch } from "./words.js";

/** The repeat's item as a choice in which characters come as runs, if it mixes them with anything else. */
export function sketchRuns(
  sketcher: Sketcher,
  { min, max, item, times }: Repeat,
  sketchOf: (expr: Expr) => Sketch,
): ChoiceStretch | undefined {
  if (min > 1 || max < Infinity || times !== undefined) return undefined;
  const options = alternativesOf(item).flatMap((option) => openRule(sketcher, option));
  const characters = options.filter((option) => isCharacter(sketcher, option));
  if (sizeOf(union(characters.map(sketcher.singles))) < 2) return undefined;

  const isInRun = (option: Expr): boolean => characters.includes(option) || isEscape(sketcher, option);
  const { span } = item;
  const choice = (items: readonly Expr[]): Expr => (items.length === 1 ? items[0]! : { kind: "choice", items, span });
  const more: Repeat = { kind: "repeat", min: 0, max, item: choice(continuations(sketcher, options, isInRun)), span };

  const neighbours: Expr[][] = [];
  for (const option of options) {
    const last = neighbours.at(-1);
    if (last && isInRun(last[0]!) && isInRun(option)) last.push(option);
    else neighbours.push([option]);
  }
  const { name } = textStretch(sketcher, characters[0]!);
  const alternatives = neighbours.map((group): Alternative => {
    if (!isInRun(group[0]!)) return { expr: group[0]!, sketch: sketchOf(group[0]!) };
    const run: Expr = { kind: "sequence", items: [choice(group), more], span };
    return { expr: characters[0]!, sketch: [{ kind: "text", expr: run, name, standsAlone: typeof name !== "string" }] };
  });
  return { kind: "choice", expr: item, alternatives };
}

/** A rule such as `content = char / element` stands for its alternatives. */
function openRule(sketcher: Sketcher, expr: Expr): readonly Expr[] {
  const rule = ruleAt(sketcher, expr);
  if (!rule || isCharacter(sketcher, expr) || sketcher.isValued(rule)) return [expr];
  const options = alternativesOf(rule.body);
  const singles = union(options.filter((option) => isCharacter(sketcher, option)).map(sketcher.singles));
  // A rule never contains itself over the same span, which would no longer hold if it had been opened.
  const isOtherRule = (option: Expr): boolean =>
    isCharacter(sketcher, option) || (option.kind === "reference" && !overlaps(sketcher.singles(option), singles));
  return sizeOf(singles) > 1 && options.every(isOtherRule) ? options : [expr];
}

/** One character, or a choice of that and its escapes. */
function isCharacter(sketcher: Sketcher, expr: Expr): boolean {
  const { measures } = sketcher;
  if (sketcher.holdsValue(expr) || isBlank(sketcher, expr) || measures.longest(expr) === Infinity) return false;
  if (measures.oneOf(expr)) return true;
  const options = alternativesOf(ruleAt(sketcher, expr)?.body ?? expr);
  return measures.shortest(expr) === 1 && options.some((option) => measures.oneOf(option));
}

/** A blank, or a short text that one mark begins, such as `"%" 2HEXDIG`. */
function isEscape(sketcher: Sketcher, expr: Expr): boolean {
  const { measures } = sketcher;
  if (sketcher.holdsValue(expr) || measures.longest(expr) === Infinity || measures.shortest(expr) === 0) return false;
  const firsts = difference(sketcher.firsts(expr), BLANKS);
  const rule = ruleAt(sketcher, expr);
  const isMarked = sizeOf(firsts) === 1 && !overlaps(firsts, LETTERS) && sketcher.spelling(expr) === undefined;
  return isBlank(sketcher, expr) || (isMarked && (!rule || sketcher.isText(rule)));
}

/** What a run can go on with: its own alternatives, wherever no other that comes before them could match. */
function continuations(sketcher: Sketcher, options: readonly Expr[], isInRun: (option: Expr) => boolean): Expr[] {
  let contested: CharSet = [];
  return options.flatMap((option): Expr[] => {
    const firsts = sketcher.firsts(option);
    if (isInRun(option) && !overlaps(firsts, contested)) return [option];
    const set = isInRun(option) ? sketcher.measures.oneOf(option) : undefined;
    if (set) return [{ kind: "literal", chars: [difference(set, contested)], span: option.span }];
    contested = union([contested, firsts]);
    return [];
  });
}
