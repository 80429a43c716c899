// Fields lose nothing. One choice of an object gives its `kind`. Any other choice or option must show in the fields
// which way it went, and where no field would, it gets a label:
//
//   [ "NOT" SP ] name            not: "NOT" | undefined
//   ( "+" / "-" ) hours          sign: "+" | "-"
//   [ "?" *param ]               questionMark: "?" | undefined, since `param` can be empty either way

import type { Expr } from "../../grammar/model.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import { append } from "../../support/maps.js";
import {
  type Alternative,
  type ChoiceElement,
  type Element,
  type Elements,
  type FieldName,
  innerElements,
  isNamed,
  isValue,
  type RuleContext,
  valuesIn,
  varies,
} from "./elements.js";
import { NOTHING, nameAlternatives, written } from "./kinds.js";
import { nameKey } from "./lists.js";
import { keywordKey } from "./names.js";
import { hasWord, ruleAt } from "./traits.js";

const PUNCTUATION_NAMES: Readonly<Record<string, string>> = {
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

const isSigns = (context: RuleContext, alternatives: readonly Alternative[]): boolean =>
  alternatives.every(({ expr }) => /^[+-]$/.test(context.spelling(expr)?.trim() ?? ""));

export const canMatch = ({ measures }: RuleContext, { expr }: { expr: Expr }): boolean =>
  measures.shortest(expr) < Infinity;

/** The choice that gives an object its `kind`, with those inside it that stand for one of its alternatives. */
export function decidingChoices(context: RuleContext, elements: Elements): ChoiceElement[] {
  const choices = elements
    .filter((one) => one.kind === "choice")
    .filter((one) => one.alternatives.length < 2 || !isSigns(context, one.alternatives));
  const choice = choices.find((one) => isNamed([one])) ?? choices[0];
  return choice ? withInnerChoices(context, choice) : [];
}

/** An alternative such as `"." ( a / b )` stands for those of its choice, unless they could be taken for others. */
function withInnerChoices(context: RuleContext, choice: ChoiceElement): ChoiceElement[] {
  const formsIn = ({ expr, elements }: Alternative): string[] => [
    written(context, expr),
    ...elements.flatMap((one) => (one.kind === "choice" ? one.alternatives.flatMap(formsIn) : [])),
  ];
  const inner = choice.alternatives.flatMap((alternative) => {
    const [only, ...others] = alternative.elements.filter(varies);
    if (only?.kind !== "choice" || others.length) return [];
    const hasKeyword = alternative.elements.some((one) => !varies(one) && hasWord(context.spelling(one.expr) ?? ""));
    const elsewhere = new Set(choice.alternatives.filter((other) => other !== alternative).flatMap(formsIn));
    const isOwn = !only.alternatives.flatMap(formsIn).some((form) => form !== NOTHING && elsewhere.has(form));
    return isOwn && !hasKeyword ? withInnerChoices(context, only) : [];
  });
  return [choice, ...inner];
}

/** The alternatives that are kinds. */
export function decidedAlternatives(context: RuleContext, deciding: readonly ChoiceElement[]): Alternative[] {
  const leaves = ({ alternatives }: ChoiceElement): Alternative[] =>
    alternatives.flatMap((alternative) => {
      const inner = deciding.find((choice) => alternative.elements.includes(choice));
      return inner ? leaves(inner) : canMatch(context, alternative) ? alternative : [];
    });
  return deciding[0] ? leaves(deciding[0]) : [];
}

/** Gives the test for an element whose fields no other alternative of the choice has. */
function findOwnFields({ alternatives }: ChoiceElement): (element: Element) => boolean {
  const keysOf = (elements: Elements): string[] =>
    elements.flatMap((one) => {
      if (one.kind === "list" && one.hasItems) return "items";
      return isValue(one) ? nameKey(one.name) : keysOf(innerElements(one));
    });
  const owners = new Map<string, Alternative[]>();
  for (const one of alternatives) for (const key of new Set(keysOf(one.elements))) append(owners, key, one);
  return (element) => keysOf([element]).every((key) => owners.get(key)!.length === 1);
}

/** Whether passing it always gives a value. */
function shows(element: Element): boolean {
  if (element.kind === "choice") return element.alternatives.every(({ elements }) => elements.some(shows));
  if (element.kind === "repeat" && element.expr.min === 0) return false;
  return isValue(element) || element.kind === "turn" || innerElements(element).some(shows);
}

/** The elements within an option, with a label if nothing else would show that it is there. */
export function labelOption(context: RuleContext, elements: Elements): Elements {
  const tells = (one: Element): boolean => !varies(one) && !context.isPadding(one.expr);
  const [first, last] = [
    elements.findIndex(tells),
    elements.some(varies) ? elements.findIndex(tells) : elements.findLastIndex(tells),
  ];
  if (first < 0 || elements.some(shows)) return elements;
  const label = elements
    .slice(first, last + 1)
    .map(({ expr }) => context.spelling(expr))
    .join("")
    .trim();
  const { expr } = elements[first]!;
  return elements.with(first, { kind: "label", expr, name: labelName(context, expr, label), label });
}

/** The alternatives of a choice that gives no `kind`, with a label in each that has no field of its own. */
export function labelChoice(context: RuleContext, choice: ChoiceElement): Alternative[] {
  const isOwn = findOwnFields(choice);
  const separators = separatorsAmong(context, choice);
  const speaksForItself = (one: Alternative): boolean =>
    one.elements.some((element) => shows(element) && isOwn(element)) ||
    (!separators.includes(one) &&
      one.elements.every((element) => (varies(element) ? isOwn(element) : context.isPadding(element.expr))));
  const lacking = choice.alternatives.filter((one) => canMatch(context, one) && !speaksForItself(one));
  // The last one needs no label, since it shows by what it lacks.
  if (lacking.length === 1 && lacking[0]!.elements.some(shows)) return [...choice.alternatives];

  const exprs = choice.alternatives.map(({ expr }) => expr);
  const kinds = lacking.length ? nameAlternatives(context, exprs) : [];
  const areKeywords = lacking.every(({ elements }) => !valuesIn(elements).length && !elements.some(varies));
  const name = isSigns(context, lacking) ? "sign" : separators.length ? "separator" : areKeywords ? "keyword" : "form";
  return choice.alternatives.map((alternative, index) => {
    if (!lacking.includes(alternative)) return alternative;
    const { expr, elements } = alternative;
    const label = (areKeywords && context.spelling(expr)?.trim()) || kinds[index]!.name;
    const nothing: Expr = { kind: "sequence", items: [], span: expr.span };
    const [first, ...rest] = elements[0]?.kind === "fixed" ? elements : [{ expr: nothing }, ...elements];
    return { expr, elements: [{ kind: "label", expr: first!.expr, name, label }, ...(rest as Elements)] };
  });
}

/** The alternatives that would be mere padding, if there were not several to tell apart. */
function separatorsAmong(context: RuleContext, { alternatives }: ChoiceElement): Alternative[] {
  const padding = alternatives.filter(({ expr }) => context.isPadding(expr) && context.measures.shortest(expr) > 0);
  return context.choosesSeparator({ kind: "choice", items: padding.map(({ expr }) => expr) }) ? padding : [];
}

function labelName(context: RuleContext, expr: Expr, label: string): FieldName {
  const rule = ruleAt(context, expr);
  if (rule && !isCoreName(rule.name)) return rule;
  return keywordKey(label) ?? PUNCTUATION_NAMES[label[0]!] ?? "mark";
}
