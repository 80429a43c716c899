import { intersection } from "../grammar/charset.js";
import type { CharSet, Expr, Grammar } from "../grammar/model.js";

const OCTETS: CharSet = [[0, 0xff]];

function clip(expr: Expr): Expr {
  if (expr.kind === "literal") return { ...expr, chars: expr.chars.map((set) => intersection(set, OCTETS)) };
  if (expr.kind === "repeat") return { ...expr, item: clip(expr.item) };
  return expr.kind === "reference" ? expr : { ...expr, items: expr.items.map(clip) };
}

/** No octet is above 255, so such values must not count towards an error's offset or what it expects. */
export function clipToOctets(grammar: Grammar): Grammar {
  return { ...grammar, rules: grammar.rules.map((rule) => ({ ...rule, body: clip(rule.body) })) };
}
