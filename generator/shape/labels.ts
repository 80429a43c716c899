// Fields lose nothing. One choice of an object gives its `kind`. Any other choice or option must show in the fields
// which way it went, and where no field would, it gets a label:
//
//   [ "NOT" SP ] name            not: "NOT" | undefined
//   ( "+" / "-" ) hours          sign: "+" | "-"
//   [ "?" *param ]               questionMark: "?" | undefined, since `param` can be empty either way

import type { Expr } from "../grammar/model.js";
import { append } from "../support/maps.js";
import { isCoreName } from "../syntax/core.js";
import { nameAlternatives, written } from "./kinds.js";
import { nameKey } from "./lists.js";
import { keywordKey } from "./names.js";
import {
  type Alternative,
  type ChoiceStretch,
  type FieldName,
  innerStretches,
  isNamed,
  isValue,
  type Sketch,
  type Sketcher,
  type Stretch,
  valuesIn,
  varies,
} from "./stretch.js";
import { hasWord, ruleAt } from "./traits.js";

const MARK_NAMES: Readonly<Record<string, string>> = {
  "-": "minus",
  "+": "plus",
  "*": "star",
  "/": "slash",
  "\\": "backslash",
  ".": "dot",
  ",": "comma",
  ":": "colon",
  ";": "semicolon",
  "=": "equals",
  "?": "questionMark",
  "!": "exclamationMark",
  "#": "hash",
  "@": "at",
  "~": "tilde",
  '"': "quote",
  "(": "parenthesis",
  "[": "bracket",
  "{": "brace",
};

const isSigns = (sketcher: Sketcher, alternatives: readonly Alternative[]): boolean =>
  alternatives.every(({ expr }) => /^[+-]$/.test(sketcher.spelling(expr)?.trim() ?? ""));

export const canMatch = ({ measures }: Sketcher, { expr }: { expr: Expr }): boolean =>
  measures.shortest(expr) < Infinity;

/** The choice that gives an object its `kind`, with those inside it that stand for one of its alternatives. */
export function decidingChoices(sketcher: Sketcher, sketch: Sketch): ChoiceStretch[] {
  const choices = sketch
    .filter((one) => one.kind === "choice")
    .filter((one) => one.alternatives.length < 2 || !isSigns(sketcher, one.alternatives));
  const choice = choices.find((one) => isNamed([one])) ?? choices[0];
  return choice ? withInnerChoices(sketcher, choice) : [];
}

/** An alternative such as `"." ( a / b )` stands for those of its choice, unless they could be taken for others. */
function withInnerChoices(sketcher: Sketcher, choice: ChoiceStretch): ChoiceStretch[] {
  const formsIn = ({ expr, sketch }: Alternative): string[] => [
    written(sketcher, expr),
    ...sketch.flatMap((one) => (one.kind === "choice" ? one.alternatives.flatMap(formsIn) : [])),
  ];
  const inner = choice.alternatives.flatMap((alternative) => {
    const [only, ...others] = alternative.sketch.filter(varies);
    if (only?.kind !== "choice" || others.length) return [];
    const hasKeyword = alternative.sketch.some((one) => !varies(one) && hasWord(sketcher.spelling(one.expr) ?? ""));
    const elsewhere = new Set(choice.alternatives.filter((other) => other !== alternative).flatMap(formsIn));
    const isOwn = !only.alternatives.flatMap(formsIn).some((form) => elsewhere.has(form));
    return isOwn && !hasKeyword ? withInnerChoices(sketcher, only) : [];
  });
  return [choice, ...inner];
}

/** The alternatives that are kinds. */
export function decidedAlternatives(sketcher: Sketcher, deciding: readonly ChoiceStretch[]): Alternative[] {
  const leaves = ({ alternatives }: ChoiceStretch): Alternative[] =>
    alternatives.flatMap((alternative) => {
      const inner = deciding.find((choice) => alternative.sketch.includes(choice));
      return inner ? leaves(inner) : canMatch(sketcher, alternative) ? alternative : [];
    });
  return deciding[0] ? leaves(deciding[0]) : [];
}

/** Gives the test for a stretch whose fields no other alternative of the choice has. */
function findOwnFields({ alternatives }: ChoiceStretch): (stretch: Stretch) => boolean {
  const keysOf = (sketch: Sketch): string[] =>
    sketch.flatMap((one) => {
      if (one.kind === "list" && one.hasItems) return "items";
      return isValue(one) ? nameKey(one.name) : keysOf(innerStretches(one));
    });
  const owners = new Map<string, Alternative[]>();
  for (const one of alternatives) for (const key of new Set(keysOf(one.sketch))) append(owners, key, one);
  return (stretch) => keysOf([stretch]).every((key) => owners.get(key)!.length === 1);
}

/** Whether passing it always gives a value. */
function shows(stretch: Stretch): boolean {
  if (stretch.kind === "choice") return stretch.alternatives.every(({ sketch }) => sketch.some(shows));
  if (stretch.kind === "repeat" && stretch.expr.min === 0) return false;
  return isValue(stretch) || stretch.kind === "turn" || innerStretches(stretch).some(shows);
}

/** The sketch of what is within an option, with a label if nothing else would show that it is there. */
export function labelOption(sketcher: Sketcher, sketch: Sketch): Sketch {
  const tells = (one: Stretch): boolean => !varies(one) && !sketcher.isPadding(one.expr);
  const [first, last] = [
    sketch.findIndex(tells),
    sketch.some(varies) ? sketch.findIndex(tells) : sketch.findLastIndex(tells),
  ];
  if (first < 0 || sketch.some(shows)) return sketch;
  const label = sketch
    .slice(first, last + 1)
    .map(({ expr }) => sketcher.spelling(expr))
    .join("")
    .trim();
  const { expr } = sketch[first]!;
  return sketch.with(first, { kind: "label", expr, name: labelName(sketcher, expr, label), label });
}

/** The alternatives of a choice that gives no `kind`, with a label in each that has no field of its own. */
export function labelChoice(sketcher: Sketcher, choice: ChoiceStretch): Alternative[] {
  const isOwn = findOwnFields(choice);
  const speaksForItself = (one: Alternative): boolean =>
    one.sketch.some((stretch) => shows(stretch) && isOwn(stretch)) ||
    one.sketch.every((stretch) => (varies(stretch) ? isOwn(stretch) : sketcher.isPadding(stretch.expr)));
  const lacking = choice.alternatives.filter((one) => canMatch(sketcher, one) && !speaksForItself(one));
  // The last one needs no label, since it shows by what it lacks.
  if (lacking.length === 1 && lacking[0]!.sketch.some(shows)) return [...choice.alternatives];

  const exprs = choice.alternatives.map(({ expr }) => expr);
  const kinds = lacking.length ? nameAlternatives(sketcher, exprs) : [];
  const areKeywords = lacking.every(({ sketch }) => !valuesIn(sketch).length && !sketch.some(varies));
  const name = isSigns(sketcher, lacking) ? "sign" : areKeywords ? "keyword" : "form";
  return choice.alternatives.map((alternative, index) => {
    if (!lacking.includes(alternative)) return alternative;
    const { expr, sketch } = alternative;
    const label = (areKeywords && sketcher.spelling(expr)?.trim()) || kinds[index]!.name;
    const nothing: Expr = { kind: "sequence", items: [], span: expr.span };
    const [first, ...rest] = sketch[0]?.kind === "fixed" ? sketch : [{ expr: nothing }, ...sketch];
    return { expr, sketch: [{ kind: "label", expr: first!.expr, name, label }, ...(rest as Sketch)] };
  });
}

function labelName(sketcher: Sketcher, expr: Expr, label: string): FieldName {
  const rule = ruleAt(sketcher, expr);
  if (rule && !isCoreName(rule.name)) return rule;
  return keywordKey(label) ?? MARK_NAMES[label[0]!] ?? "mark";
}
