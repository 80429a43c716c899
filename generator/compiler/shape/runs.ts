// Single characters in a mixed repeat come as runs:
//
//   *( literals / expression )     is taken as     *( literals *literals / expression )
//
// with the new repeat inside one text. The language is the same. So is the first parse, as long as a run goes on only
// over characters that no earlier alternative could begin with; before any other, it ends and the choice is made anew.

import { difference, overlaps, sizeOf, union } from "../../grammar/charset.js";
import type { CharSet, Expr, Repeat } from "../../grammar/model.js";
import type { RepeatTerm } from "../terms/terms.js";
import { type Alternative, alternativesOf, type ChoiceElement, type Elements, type RuleContext } from "./elements.js";
import { BLANKS, isBlank, LETTERS, ruleAt } from "./traits.js";
import { textElement } from "./words.js";

/** The repeat's item as a choice in which characters come as runs, if it mixes them with anything else. */
export function classifyRuns(
  context: RuleContext,
  { min, max, item, times }: Repeat,
  classify: (expr: Expr) => Elements,
): ChoiceElement | undefined {
  if (min > 1 || max < Infinity || times !== undefined) return undefined;
  const options = alternativesOf(item).flatMap((option) => openRule(context, option));
  const characters = options.filter((option) => isCharacter(context, option));
  if (sizeOf(union(characters.map(context.singles))) < 2) return undefined;

  const isInRun = (option: Expr): boolean => characters.includes(option) || isEscape(context, option);
  const { span } = item;
  const choice = (items: readonly Expr[]): Expr => (items.length === 1 ? items[0]! : { kind: "choice", items, span });
  const further = choice(continuations(context, options, isInRun));
  const more: Repeat & RepeatTerm = { kind: "repeat", min: 0, max, item: further, continues: true, span };

  const neighbours: Expr[][] = [];
  for (const option of options) {
    const last = neighbours.at(-1);
    if (last && isInRun(last[0]!) && isInRun(option)) last.push(option);
    else neighbours.push([option]);
  }
  const { name } = textElement(context, characters[0]!);
  const alternatives = neighbours.map((group): Alternative => {
    if (!isInRun(group[0]!)) return { expr: group[0]!, elements: classify(group[0]!) };
    const run: Expr = { kind: "sequence", items: [choice(group), more], span };
    return {
      expr: characters[0]!,
      elements: [{ kind: "text", expr: run, name, standsAlone: typeof name !== "string" }],
    };
  });
  return { kind: "choice", expr: item, alternatives };
}

/** A rule such as `content = char / element` stands for its alternatives. */
function openRule(context: RuleContext, expr: Expr): readonly Expr[] {
  const rule = ruleAt(context, expr);
  if (!rule || isCharacter(context, expr) || context.isValued(rule)) return [expr];
  const options = alternativesOf(rule.body);
  const singles = union(options.filter((option) => isCharacter(context, option)).map(context.singles));
  // A rule never contains itself over the same span, which would no longer hold if it had been opened.
  const isOtherRule = (option: Expr): boolean =>
    isCharacter(context, option) || (option.kind === "reference" && !overlaps(context.singles(option), singles));
  return sizeOf(singles) > 1 && options.every(isOtherRule) ? options : [expr];
}

/** One character, or a choice of that and its escapes. */
function isCharacter(context: RuleContext, expr: Expr): boolean {
  const { measures } = context;
  if (context.holdsValue(expr) || isBlank(context, expr) || measures.longest(expr) === Infinity) return false;
  if (measures.oneOf(expr)) return true;
  const options = alternativesOf(ruleAt(context, expr)?.body ?? expr);
  return measures.shortest(expr) === 1 && options.some((option) => measures.oneOf(option));
}

/** A blank, or a short text that one escape character begins, such as `"%" 2HEXDIG`. */
function isEscape(context: RuleContext, expr: Expr): boolean {
  const { measures } = context;
  if (context.holdsValue(expr) || measures.longest(expr) === Infinity || measures.shortest(expr) === 0) return false;
  const firsts = difference(context.firsts(expr), BLANKS);
  const rule = ruleAt(context, expr);
  const hasEscapeCharacter = sizeOf(firsts) === 1 && !overlaps(firsts, LETTERS) && context.spelling(expr) === undefined;
  return isBlank(context, expr) || (hasEscapeCharacter && (!rule || context.isText(rule)));
}

/** What a run can go on with: its own alternatives, wherever no other that comes before them could match. */
function continuations(context: RuleContext, options: readonly Expr[], isInRun: (option: Expr) => boolean): Expr[] {
  let taken: CharSet = [];
  return options.flatMap((option): Expr[] => {
    const firsts = context.firsts(option);
    if (isInRun(option) && !overlaps(firsts, taken)) return [option];
    const set = isInRun(option) ? context.measures.oneOf(option) : undefined;
    if (set) return [{ kind: "literal", chars: [difference(set, taken)], span: option.span }];
    taken = union([taken, firsts]);
    return [];
  });
}
