// `token / quoted-string` is one text. If `quoted-string` has a conversion or a converter, it is still one value: each
// alternative gives its own to the same field.

import type { Expr, Rule } from "../../../grammar/model.js";
import { reference, type Term } from "../../terms/terms.js";
import { addField, addObject, capture, type Draft, type Shaped } from "../draft.js";
import { alternativesOf, itemsOf } from "../elements.js";
import { type Capture, TEXT } from "../model.js";
import { ruleAt } from "../traits.js";

/** The rule that an expression is nothing but. */
export function soleRule(draft: Draft, expr: Expr): Rule | undefined {
  const items = itemsOf(expr);
  return items.length === 1 ? ruleAt(draft, items[0]!) : undefined;
}

/** Whether the whole of some alternative is a rule that gives a value in place of text. */
export function hasConvertedAlternative(draft: Draft, expr: Expr): boolean {
  const options = new Set(alternativesOf(expr));
  for (const option of options) {
    const rule = draft.holdsConverted(option) ? soleRule(draft, option) : undefined;
    if (rule && draft.isConverted(rule)) return true;
    if (rule && draft.isImpliedText(rule)) for (const inner of alternativesOf(rule.body)) options.add(inner);
  }
  return false;
}

export function captureAlternatives(draft: Draft, expr: Expr, effect: Partial<Capture>): Term {
  const items = alternativesOf(expr).map((option) => {
    const rule = hasConvertedAlternative(draft, option) ? soleRule(draft, option) : undefined;
    if (!rule) return capture(draft, option, { ...effect, shape: TEXT });
    const { shape, production } = draft.resultOf(rule);
    return capture(draft, reference(production), { ...effect, shape });
  });
  return items.length === 1 ? items[0]! : { kind: "choice", items };
}

/** The result of a rule that is such a text. */
export function alternativesShape(draft: Draft, rule: Rule): Shaped {
  const object = addObject(draft, rule, [], false, { kind: "alternatives" });
  const field = addField(object, "value");
  object.variants.push({ kind: undefined, members: [{ field, optional: false }] });
  return { shape: object, production: draft.produce(rule, () => captureAlternatives(draft, rule.body, { field })) };
}
