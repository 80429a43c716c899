// A comment is one text, however it nests, and so are blanks with comments among them, such as mail's `CFWS`.

import { charsOf, isWithin, overlaps, sizeOf } from "../../grammar/charset.js";
import type { Expr, Rule } from "../../grammar/model.js";
import { children } from "../terms/terms.js";
import { alternativesOf, itemsOf, type RuleContext } from "./elements.js";
import { BLANKS, isBlank, ruleAt } from "./traits.js";
import { FREE_TEXT } from "./words.js";

/** Free text after a character that opens comments, in which nothing nests but itself. */
function isComment(context: RuleContext, { id, body }: Rule): boolean {
  const { alphabet, firsts, isShort, spelling } = context;
  const isInside = (expr: Expr): boolean => {
    if (isShort(expr) || (expr.kind === "reference" && expr.rule === id)) return true;
    const rule = ruleAt(context, expr);
    if (!rule) return children(expr).every((child) => isInside(child as Expr));
    return alternativesOf(rule.body).every((one) => isShort(one) || (one.kind === "reference" && one.rule === id));
  };
  const isRunOrFixed = (item: Expr): boolean =>
    spelling(item) !== undefined || (item.kind === "repeat" && item.max === Infinity && isInside(item));
  return (
    isWithin(firsts(body), charsOf("(#;/")) &&
    sizeOf(alphabet(body)) >= FREE_TEXT &&
    overlaps(alphabet(body), BLANKS) &&
    itemsOf(body).every(isRunOrFixed)
  );
}

/** Gives the test for a comment, or for blanks that can have comments among them. It must be asked of callees first. */
export function findSpacing(context: RuleContext): (rule: Rule) => boolean {
  const spacing = new Set<number>();
  const isSpacing = (expr: Expr): boolean => {
    if (isBlank(context, expr)) return true;
    if (expr.kind === "reference") return spacing.has(expr.rule);
    return expr.kind !== "literal" && children(expr).every((child) => isSpacing(child as Expr));
  };
  return (rule) => {
    if (isComment(context, rule) || isSpacing(rule.body)) spacing.add(rule.id);
    return spacing.has(rule.id) && (isComment(context, rule) || overlaps(context.singles(rule.body), BLANKS));
  };
}
