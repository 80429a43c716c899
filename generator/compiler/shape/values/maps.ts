// A map is an object with the fields `key` and `value`, which take the outermost matches of their rules. Each key begins
// an entry, and the value that comes before the next key, if any, is its own.

import { isWithin } from "../../../grammar/charset.js";
import type { Expr, Rule } from "../../../grammar/model.js";
import { obtain } from "../../../support/maps.js";
import { findMoves } from "../../terms/moves.js";
import { mapChildren, reference, type Term } from "../../terms/terms.js";
import { addField, addObject, capture, type Draft, type Shaped } from "../draft.js";
import { type Field, type ObjectShape, TEXT } from "../model.js";
import { reaches } from "../traits.js";
import { type Declared, type MapSetting, type Misfit, misfitOf } from "./model.js";
import { findRuleAt } from "./setting.js";

export function mapShape(draft: Draft, declared: Declared, setting: MapSetting): Shaped {
  const misfit = misfitOf(declared, "map");
  const idsOf = (names: MapSetting["key"]): Set<number> =>
    new Set([names].flat().map((name) => findRuleAt(draft.grammar, name, declared.span).id));
  const [keys, values] = [idsOf(setting.key), idsOf(setting.value)];
  const holdsEntries = reaches(draft.measures, new Set([...keys, ...values]));
  const object = addObject(draft, declared.rule, [], false, { kind: "map", repeats: setting.repeats ?? "first" });
  const [key, value] = [addField(object, "key"), addField(object, "value")];

  const copies = new Map<Rule, number>();
  const copyOf = (rule: Rule): number => obtain(copies, rule, () => draft.produce(rule, () => tagBody(rule)));
  const tagBody = ({ body }: Rule): Term => {
    // A rule that is listed as both, as in `token "=" token`, is each in turn.
    let followsKey = false;
    const tag = (expr: Expr): Term => {
      if (!holdsEntries(expr)) return expr;
      if (expr.kind !== "reference") {
        const before = followsKey;
        return mapChildren(expr, (child) => {
          if (expr.kind === "choice") followsKey = before;
          return tag(child);
        });
      }
      const rule = draft.grammar.rules[expr.rule]!;
      if (!keys.has(rule.id) && !values.has(rule.id)) return reference(copyOf(rule));
      followsKey = keys.has(rule.id) && !(followsKey && values.has(rule.id));
      const { shape, production } = followsKey ? keyShape(draft, rule, misfit) : draft.resultOf(rule);
      return capture(draft, reference(production), { field: followsKey ? key : value, shape });
    };
    return tag(body);
  };

  const production = copyOf(declared.rule);
  draft.afterwards((measures) => {
    const moves = findMoves(measures, STATES, (term) => {
      const open = term.kind === "sequence" ? term.items[0] : undefined;
      const field = open?.kind === "tag" ? draft.captures[open.tag]!.field : undefined;
      return field === key ? ON_KEY : field === value ? ON_VALUE : undefined;
    });
    addEntryMembers(object, key, value, moves(reference(production))[0]!, misfit);
  });
  return { shape: object, production };
}

// The states of reading entries, as bits. Those that are "lacking" come once some key has had no value.
const [EMPTY, BETWEEN, AFTER_KEY, BETWEEN_LACKING, AFTER_KEY_LACKING, STRAY_VALUE] = [1, 2, 4, 8, 16, 32];
const ON_KEY = [AFTER_KEY, AFTER_KEY, AFTER_KEY_LACKING, AFTER_KEY_LACKING, AFTER_KEY_LACKING, STRAY_VALUE];
const ON_VALUE = [STRAY_VALUE, STRAY_VALUE, BETWEEN, STRAY_VALUE, BETWEEN_LACKING, STRAY_VALUE];
const STATES = ON_KEY.length;

function addEntryMembers(object: ObjectShape, key: Field, value: Field, endStates: number, misfit: Misfit): void {
  const missing = [key, value].find(({ shapes }) => !shapes.size);
  if (missing)
    misfit(`it has no ${missing.key}`, "name a rule that it uses, and that lies within neither a key nor a value");
  if (endStates & STRAY_VALUE) {
    misfit(
      "a value can come with no key before it, or after another",
      "name a rule that holds the whole of an entry's value",
    );
  }
  key.isArray = value.isArray = true;
  const members = [
    { field: key, optional: (endStates & EMPTY) !== 0 },
    { field: value, optional: (endStates & ~(EMPTY | BETWEEN)) !== 0 },
  ];
  object.variants.push({ kind: undefined, members });
}

/** A `Map` tells objects apart by identity, so a key is a plain string even where other text has a position or is octets. */
function keyShape(draft: Draft, rule: Rule, misfit: Misfit): Shaped {
  const shaped = draft.isConverted(rule) ? draft.resultOf(rule) : { shape: TEXT, production: rule.id };
  const { shape, production } = shaped;
  const { octets, positions } = draft.settings;
  if (shape.kind === "object" || (shape.kind === "text" && shape.decoding?.gives === "bytes")) {
    misfit(`"${rule.name}" gives no string or number to be a key`, "take its conversion away");
  }
  if (shape.kind !== "text" || !(octets || positions) || (shape.decoding?.gives ?? "text") !== "text") return shaped;
  if (octets && !isWithin(draft.alphabet(rule.body), [[0, 0x7f]])) {
    misfit(`"${rule.name}" can hold octets beyond ASCII, which are no string`, "give it a converter that makes one");
  }
  const decoding = { rule, before: "", after: "", conversions: [], ...shape.decoding, gives: "string" as const };
  return { shape: { kind: "text", decoding }, production };
}
