import { charsOf, isWithin, union } from "../../grammar/charset.js";
import type { CharSet, Choice, Expr, Repeat, Rule } from "../../grammar/model.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import type { SplitOption } from "../terms/options.js";
import { children, eachReference } from "../terms/terms.js";
import {
  type Alternative,
  alternativesOf,
  type ChoiceElement,
  type Element,
  type Elements,
  fixed,
  isHashList,
  isNamed,
  itemsOf,
  type RuleContext,
  valuesIn,
  varies,
} from "./elements.js";
import { nameByKeywords } from "./keywords.js";
import { asOneList, asTurn, hashList, joinTurns, listOf, repeatedList, shareArrays } from "./lists.js";
import { classifyRecursiveList } from "./recursive-lists.js";
import { classifyRuns } from "./runs.js";
import { BLANKS, hasWord, isBlank, ruleAt, type Traits } from "./traits.js";
import { isBareOrQuoted, isWidening, joinWords, makesRun, textElement } from "./words.js";

/** Says of each element of a rule's body whether it gives a value. */
export function classifyRule(context: RuleContext, rule: Rule): Elements {
  const classify = (expr: Expr): Elements => classifySequence(context, expr);
  return classifyRecursiveList(context, rule, classify) ?? classify(rule.body);
}

/** Gives the test for blanks and spare separators in a rule, such as the `[ "," ]` that may end its list. */
export function findPadding(traits: Traits, { id, body }: Rule): (expr: Expr) => boolean {
  const separatorsIn = (expr: Expr, repeats: boolean): CharSet[] => {
    const spelled = repeats ? traits.spelling(expr)?.trim() : undefined;
    if (spelled === "," || spelled === ";") return [charsOf(spelled)];
    return children(expr).flatMap((child) =>
      separatorsIn(child as Expr, repeats || (expr.kind === "repeat" && expr.max > 1 && isList(expr))),
    );
  };
  const isList = ({ item }: Repeat): boolean => item.kind === "sequence";
  const padding = union([BLANKS, ...separatorsIn(body, eachReference(body).includes(id))]);
  return (expr) =>
    isWithin(traits.alphabet(expr), padding) && !traits.choosesSeparator(expr) && !traits.holdsValue(expr);
}

function classifySequence(context: RuleContext, expr: Expr): Elements {
  if (context.measures.shortest(expr) === Infinity) return [fixed(expr)];
  const parts = itemsOf(expr).map((item) => classifyItem(context, item));
  return nameByKeywords(context, joinTurns(context, joinWords(context, parts)));
}

function classifyItem(context: RuleContext, expr: Expr): Element {
  if (expr.kind === "repeat" && expr.times !== undefined) {
    // What a count measures is a field of its own, whatever it is made of.
    const counted = classifyRepeat(context, expr);
    return counted.kind === "text" ? { ...counted, standsAlone: true } : counted;
  }
  if (context.isPadding(expr)) return fixed(expr);
  const spelling = context.holdsValue(expr) ? undefined : context.spelling(expr);
  const rule = ruleAt(context, expr);
  if (rule && (context.holdsValue(expr) || (!isCoreName(rule.name) && hasWord(spelling ?? rule.name)))) {
    return { kind: "rule", expr, name: rule, rule };
  }
  if (expr.kind === "choice" && (spelling === undefined || hasWord(spelling))) return classifyChoice(context, expr);
  if (spelling !== undefined) return fixed(expr);
  if (isHashList(expr)) return hashList(context, expr, (item) => classifySequence(context, item));
  if (expr.kind !== "repeat") return textElement(context, expr);
  return expr.max > 1 ? classifyRepeat(context, expr) : classifyOption(context, expr);
}

function classifyChoice(context: RuleContext, expr: Choice): Element {
  if (isBareOrQuoted(context, expr)) return { kind: "text", expr, name: "value", standsAlone: true };
  const alternatives = shareArrays(
    alternativesOf(expr).map((option) => ({ expr: option, elements: classifySequence(context, option) })),
  );
  const choice: ChoiceElement = { kind: "choice", expr, alternatives };
  // Keywords are worth telling apart, but not ways to write a text that no rule names.
  const isOptionalCharacter =
    context.measures.longest(expr) === 1 && alternatives.some(({ elements }) => elements.some(varies));
  const isText = isNamed([choice]) ? isWidening(context, choice) : isOptionalCharacter || valuesIn([choice]).length > 0;
  if (isText) return textElement(context, expr);
  return asOneList(context, choice) ?? { ...choice, alternatives: alternatives.map((one) => splitBlank(context, one)) };
}

/** An alternative such as `ws [ comment ]` is two, a comment and nothing, so that a blank line is not called a comment. */
function splitBlank(context: RuleContext, alternative: Alternative): Alternative {
  const { expr, elements } = alternative;
  const [option, ...others] = elements.filter((one) => varies(one) || !isBlank(context, one.expr));
  if (option?.kind !== "repeat" || others.length || !isNamed([option])) return alternative;
  const { item, span } = option.expr;
  if (context.measures.shortest(item) === 0) return alternative;
  const nothing: Expr = { kind: "sequence", items: [], span };
  const split: Choice & SplitOption = { kind: "choice", items: [item, nothing], isOption: true, span };
  const choice: ChoiceElement = {
    kind: "choice",
    expr: split,
    alternatives: [
      { expr: item, elements: option.elements },
      { expr: nothing, elements: [] },
    ],
  };
  return { expr, elements: elements.with(elements.indexOf(option), choice) };
}

function classifyOption(context: RuleContext, expr: Repeat): Element {
  const elements = classifySequence(context, expr.item);
  const [list, ...others] = elements.filter((element) => varies(element) || !isBlank(context, element.expr));
  if (list?.kind !== "list" || others.length) return { kind: "repeat", expr, elements };
  // A list that may be absent is a list that may be empty, and can still take in a turn beside it.
  const inner = elements.flatMap((element) => (element === list ? list.elements : element));
  return { ...list, expr, elements: [{ kind: "repeat", expr, elements: inner }] };
}

function classifyRepeat(context: RuleContext, expr: Repeat): Element {
  if (makesRun(context, expr.item)) return textElement(context, expr);
  const runs = classifyRuns(context, expr, (option) => classifySequence(context, option));
  if (runs) return listOf(context, expr, [{ kind: "repeat", expr, elements: asTurn([runs]) }]);
  const item = classifySequence(context, expr.item);
  const isText = !item.some(varies) || (item.length === 1 && item[0]!.kind === "text" && !isNamed(item));
  return isText ? textElement(context, expr) : repeatedList(context, expr, item);
}
