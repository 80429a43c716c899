import { union } from "../grammar/charset.js";
import type { CharSet, Choice, Expr, Repeat, Rule } from "../grammar/model.js";
import { isCoreName } from "../syntax/core.js";
import { children, eachReference } from "../terms/terms.js";
import { nameByKeywords } from "./keywords.js";
import { asOneList, asTurn, hashList, joinTurns, listOf, repeatedList } from "./lists.js";
import { sketchRecursiveList } from "./recursive-lists.js";
import { sketchRuns } from "./runs.js";
import {
  alternativesOf,
  type ChoiceStretch,
  fixed,
  isHashList,
  isNamed,
  itemsOf,
  type Sketch,
  type Sketcher,
  type Stretch,
  valuesIn,
  varies,
} from "./stretch.js";
import { BLANKS, charsOf, hasWord, isBlank, isWithin, ruleAt, type Traits } from "./traits.js";
import { isBareOrQuoted, isWidening, joinWords, makesRun, textStretch } from "./words.js";

/** Says of each stretch of a rule's body whether it gives a value. */
export function sketchRule(sketcher: Sketcher, rule: Rule): Sketch {
  const sketchOf = (expr: Expr): Sketch => sketchSequence(sketcher, expr);
  return sketchRecursiveList(sketcher, rule, sketchOf) ?? sketchOf(rule.body);
}

/** Gives the test for blanks and spare separators in a rule, such as the `[ "," ]` that may end its list. */
export function findPadding(traits: Traits, { id, body }: Rule): (expr: Expr) => boolean {
  const separatorsIn = (expr: Expr, repeats: boolean): CharSet[] => {
    const mark = repeats ? traits.spelling(expr)?.trim() : undefined;
    if (mark === "," || mark === ";") return [charsOf(mark)];
    return children(expr).flatMap((child) =>
      separatorsIn(child as Expr, repeats || (expr.kind === "repeat" && expr.max > 1 && isList(expr))),
    );
  };
  const isList = ({ item }: Repeat): boolean => item.kind === "sequence";
  const padding = union([BLANKS, ...separatorsIn(body, eachReference(body).includes(id))]);
  return (expr) => isWithin(traits.alphabet(expr), padding) && !traits.holdsValue(expr);
}

function sketchSequence(sketcher: Sketcher, expr: Expr): Sketch {
  if (sketcher.measures.shortest(expr) === Infinity) return [fixed(expr)];
  const stretches = itemsOf(expr).map((item) => sketchItem(sketcher, item));
  return nameByKeywords(sketcher, joinTurns(sketcher, joinWords(sketcher, stretches)));
}

function sketchItem(sketcher: Sketcher, expr: Expr): Stretch {
  if (expr.kind === "repeat" && expr.times !== undefined) {
    // What a count measures is a field of its own, whatever it is made of.
    const counted = sketchRepeat(sketcher, expr);
    return counted.kind === "text" ? { ...counted, standsAlone: true } : counted;
  }
  if (sketcher.isPadding(expr)) return fixed(expr);
  const spelling = sketcher.holdsValue(expr) ? undefined : sketcher.spelling(expr);
  const rule = ruleAt(sketcher, expr);
  if (rule && (sketcher.holdsValue(expr) || (!isCoreName(rule.name) && hasWord(spelling ?? rule.name)))) {
    return { kind: "rule", expr, name: rule, rule };
  }
  if (expr.kind === "choice" && (spelling === undefined || hasWord(spelling))) return sketchChoice(sketcher, expr);
  if (spelling !== undefined) return fixed(expr);
  if (isHashList(expr)) return hashList(sketcher, expr, (element) => sketchSequence(sketcher, element));
  if (expr.kind !== "repeat") return textStretch(sketcher, expr);
  return expr.max > 1 ? sketchRepeat(sketcher, expr) : sketchOption(sketcher, expr);
}

function sketchChoice(sketcher: Sketcher, expr: Choice): Stretch {
  if (isBareOrQuoted(sketcher, expr)) return { kind: "text", expr, name: "value", standsAlone: true };
  const alternatives = alternativesOf(expr).map((option) => ({
    expr: option,
    sketch: sketchSequence(sketcher, option),
  }));
  const choice: ChoiceStretch = { kind: "choice", expr, alternatives };
  // Keywords are worth telling apart, but not ways to write a text that no rule names.
  const isOptionalMark =
    sketcher.measures.longest(expr) === 1 && alternatives.some(({ sketch }) => sketch.some(varies));
  const isText = isNamed([choice]) ? isWidening(sketcher, choice) : isOptionalMark || valuesIn([choice]).length > 0;
  return isText ? textStretch(sketcher, expr) : (asOneList(sketcher, choice) ?? choice);
}

function sketchOption(sketcher: Sketcher, expr: Repeat): Stretch {
  const sketch = sketchSequence(sketcher, expr.item);
  const [list, ...others] = sketch.filter((stretch) => varies(stretch) || !isBlank(sketcher, stretch.expr));
  if (list?.kind !== "list" || others.length) return { kind: "repeat", expr, sketch };
  // A list that may be absent is a list that may be empty, and can still take in a turn beside it.
  const inner = sketch.flatMap((stretch) => (stretch === list ? list.sketch : stretch));
  return { ...list, expr, sketch: [{ kind: "repeat", expr, sketch: inner }] };
}

function sketchRepeat(sketcher: Sketcher, expr: Repeat): Stretch {
  if (makesRun(sketcher, expr.item)) return textStretch(sketcher, expr);
  const runs = sketchRuns(sketcher, expr, (option) => sketchSequence(sketcher, option));
  if (runs) return listOf(sketcher, expr, [{ kind: "repeat", expr, sketch: asTurn([runs]) }]);
  const item = sketchSequence(sketcher, expr.item);
  const isText = !item.some(varies) || (item.length === 1 && item[0]!.kind === "text" && !isNamed(item));
  return isText ? textStretch(sketcher, expr) : repeatedList(sketcher, expr, item);
}
