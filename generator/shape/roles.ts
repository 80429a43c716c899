import type { Rule } from "../grammar/model.js";
import { reachable } from "../support/cycles.js";
import { isCoreName } from "../syntax/core.js";
import { eachReference } from "../terms/terms.js";
import { nameAlternatives } from "./kinds.js";
import { decidedAlternatives, decidingChoices } from "./labels.js";
import { findPadding, sketchRule } from "./sketch.js";
import { isNamed, itemsOf, type Sketch, type Sketcher, valuesIn, varies } from "./stretch.js";
import { isWithin, type Traits } from "./traits.js";
import { findSpacing, isBareOrQuoted, isNumber } from "./words.js";

/** What the grammar implies for a rule's result. */
export type Role =
  | { readonly kind: "text" }
  /** It gives whatever the other rule gives. That one is never a renaming itself, unless it has a value of its own. */
  | { readonly kind: "renaming"; readonly of: Rule }
  | { readonly kind: "object"; readonly sketcher: Sketcher; readonly sketch: Sketch };

const TEXT_ROLE: Role = { kind: "text" };

/** `valued` rules get a value of their own from a setting, and `plain` ones are text by a setting. */
export function findRoles(traits: Traits, valued: ReadonlySet<Rule>, plain: ReadonlySet<Rule>): (rule: Rule) => Role {
  const { rules } = traits.grammar;
  const roles = new Map<Rule, Role>();
  const shared: Sketcher = {
    ...traits,
    isValued: (rule) => valued.has(rule),
    isText: (rule) => !valued.has(rule) && roles.get(rule) === TEXT_ROLE,
    isPadding: () => false,
  };
  const isSpacing = findSpacing(shared);

  const roleOf = (rule: Rule): Role => {
    const mayBeText = !traits.holdsValue(rule.body);
    if (plain.has(rule) || (mayBeText && (isSpacing(rule) || isBareOrQuoted(shared, rule.body)))) return TEXT_ROLE;
    const sketcher = { ...shared, isPadding: findPadding(traits, rule) };
    const sketch = sketchRule(sketcher, rule);
    const [only, ...others] = sketch;
    if (only?.kind === "rule" && !others.length) return renaming(only.rule);
    return mayBeText && isWord(sketcher, rule, sketch) ? TEXT_ROLE : { kind: "object", sketcher, sketch };
  };
  const renaming = (of: Rule): Role => {
    const role = valued.has(of) ? undefined : roles.get(of);
    return role && role.kind !== "object" ? role : { kind: "renaming", of };
  };

  // Callees come first, so that no chain of rules is too long for the stack.
  for (const id of reachable(rules.keys(), (id) => eachReference(rules[id]!.body)))
    roles.set(rules[id]!, roleOf(rules[id]!));
  return (rule) => roles.get(rule)!;
}

/** Whether a rule's fields would say no more than its text does. */
function isWord(sketcher: Sketcher, rule: Rule, sketch: Sketch): boolean {
  if (!isNamed(sketch)) return !isKeyedWord(sketcher, rule, sketch);
  if (isNumber(sketcher, sketch)) return true;
  // The bytes of one character of UTF-8.
  if (sketcher.isShort(rule.body) && isWithin(sketcher.alphabet(rule.body), [[0x80, 0xff]])) return true;
  // A number in pieces, or a word that stands for one, such as "nan".
  const options = sketch.length === 1 && sketch[0]!.kind === "choice" ? sketch[0]!.alternatives : [];
  const others = options.filter(
    (one) => !(one.sketch.length > 1 && isNamed(one.sketch) && isNumber(sketcher, one.sketch)),
  );
  if (others.length < options.length && others.every(({ expr }) => sketcher.isShort(expr))) return true;

  // A keyword that has a rule of its own is still a keyword, as in `HTTP-name "/" DIGIT "." DIGIT`.
  const rest = sketch.filter((one) => !(one.kind === "rule" && sketcher.spelling(one.expr) !== undefined));
  if (!isNamed(rest) && valuesIn(rest).length) return true;

  // Alternatives that the grammar has no names for are spellings of one thing, as those of an IPv6 address are.
  const alternatives = decidedAlternatives(sketcher, decidingChoices(sketcher, sketch));
  const kinds = nameAlternatives(
    sketcher,
    alternatives.map(({ expr }) => expr),
  );
  return sketcher.measures.longest(rule.body) < Infinity && kinds.filter((kind) => kind.isMakeshift).length > 1;
}

/** In `"Max-Age=" non-zero-digit *DIGIT`, the rule for the first digit shows that the number is meant as a field. */
function isKeyedWord(sketcher: Sketcher, { body }: Rule, sketch: Sketch): boolean {
  const [key] = sketch;
  const namesPiece = itemsOf(body).some(
    (item) =>
      item.kind === "reference" &&
      !isCoreName(sketcher.grammar.rules[item.rule]!.name) &&
      sketcher.spelling(item) === undefined,
  );
  return (
    key !== undefined && !varies(key) && /[a-z]{2}.*[=:] ?$/i.test(sketcher.spelling(key.expr) ?? "") && namesPiece
  );
}
