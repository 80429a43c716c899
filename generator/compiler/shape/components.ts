import type { Expr, Rule } from "../../grammar/model.js";
import { findRule } from "../../grammar/select.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { obtain } from "../../support/maps.js";
import type { Property } from "../terms/measure.js";
import { mapChildren, reference, type Term } from "../terms/terms.js";
import { addMembers, type Counts, combineCounts, NO_FIELDS, once, sameCounts } from "./counts.js";
import { addField, addObject, capture, type Draft, type Shaped, UNUSED_CAPTURE } from "./draft.js";
import { alternativesOf } from "./elements.js";
import { nameAlternatives } from "./kinds.js";
import {
  type ComponentFields,
  type ComponentSetting,
  type Field,
  type Form,
  type ObjectShape,
  unconverted,
  type Variant,
} from "./model.js";
import { reaches } from "./traits.js";

/** A field of the setting. It takes the outermost matches of its rules, at any depth. */
interface Sought {
  readonly field: Field;
  readonly rules: ReadonlySet<number>;
  readonly role: "text" | "kind" | "object";
  /** For an object: its shape, when it is this rule that matched. */
  readonly shapeOf: (rule: Rule) => Shaped;
  /** Whether one of the rules can match within a term. */
  readonly isWithin: Property<boolean>;
}

/** The result that a `components` setting asks of a rule. One that borrows a setting needs only some of its fields. */
export function componentShape(draft: Draft, rule: Rule, setting: ComponentFields, needs: "all" | "some"): Shaped {
  const objectsBefore = draft.objects.length;
  const shaped = shaperOf(draft, rule, [], setting, [rule])(rule);
  const objects = draft.objects.slice(objectsBefore);
  if (needs === "all") draft.afterwards(() => objects.forEach(requireEveryField));
  return shaped;
}

/** The result of a rule that is nothing but the array of some rules' results. */
export function itemsShape(draft: Draft, rule: Rule, items: string | readonly string[]): Shaped {
  return shaperOf(draft, rule, [], { "": { resultOf: items } }, [rule], { kind: "list" })(rule);
}

/** Makes one object, and gives for each rule that it is read from a production with its tags. */
function shaperOf(
  draft: Draft,
  owner: Rule,
  path: readonly string[],
  setting: ComponentFields,
  sources: readonly Rule[],
  form?: Form,
): (rule: Rule) => Shaped {
  const object = addObject(draft, owner, path, false, form);
  const components = Object.entries(setting).map(([key, value]) => readComponent(draft, object, key, value));
  const copies = new Map<string, number>();

  /** A copy of a rule in which the components that are still sought get their tags. */
  const copyOf = (rule: Rule, sought: readonly Sought[]): number => {
    const within = sought.filter((one) => one.isWithin(rule.body) || (one.role === "kind" && one.rules.has(rule.id)));
    if (!within.length) return rule.id;
    const key = `${rule.id}:${within.map(({ field }) => field.slot)}`;
    return obtain(copies, key, () => draft.produce(rule, () => tagBody(rule, within)));
  };

  const tagBody = (rule: Rule, sought: readonly Sought[]): Term => {
    const reporters = sought.filter(({ role, rules }) => role === "kind" && rules.has(rule.id));
    const alternatives = reporters.length ? reportedAlternatives(rule.body) : [];
    const kinds = nameAlternatives(draft, alternatives);
    const tag = (expr: Expr, still: readonly Sought[]): Term => {
      // An alternative that is itself a listed rule leaves the report to that rule.
      const reporter = reporters.find(
        (one) =>
          alternatives.includes(expr) &&
          still.includes(one) &&
          !(expr.kind === "reference" && one.rules.has(expr.rule)),
      );
      if (reporter) {
        const others = still.filter((other) => other !== reporter);
        const shape = { kind: "label", label: kinds[alternatives.indexOf(expr)]!.name } as const;
        return capture(draft, tag(expr, others), { field: reporter.field, shape });
      }
      if (!still.some(({ isWithin }) => isWithin(expr)) && !reporters.length) return expr;
      if (expr.kind === "reference") return tagUse(draft.grammar.rules[expr.rule]!, still);
      return { ...expr, ...mapChildren(expr, (child) => tag(child, still)) };
    };
    return tag(rule.body, sought);
  };

  const tagUse = (rule: Rule, sought: readonly Sought[]): Term => {
    const found = sought.filter(({ role, rules }) => role !== "kind" && rules.has(rule.id));
    // A converted rule gives its converted value even where the setting asks for its text. It gives it once.
    const nested = found.find(({ role }) => role === "object") ?? (draft.isConverted(rule) ? found[0] : undefined);
    const rest = sought.filter((other) => !found.includes(other));
    const shaped = nested?.shapeOf(rule);
    const isClosed = shaped && (unconverted(shaped.shape).kind === "object" || nested?.role === "object");
    let term = reference(isClosed ? shaped.production : copyOf(rule, rest));
    if (nested && shaped) term = capture(draft, term, { field: nested.field, shape: shaped.shape });
    for (const one of found.toReversed()) {
      if (one.role === "text" && one !== nested)
        term = capture(draft, term, { field: one.field, shape: draft.textOf(rule) });
    }
    return term;
  };

  const entries = new Map(sources.map((rule) => [rule, copyOf(rule, components)]));
  draft.afterwards((measures) => {
    const own = new Set(copies.values());
    const count = (term: Term, of: Property<Counts>): Counts => {
      if (term.kind === "reference") return own.has(term.rule) ? of(term) : NO_FIELDS;
      const open = term.kind === "sequence" ? term.items[0] : term;
      const { field, shape } = (open?.kind === "tag" && draft.captures[open.tag]) || UNUSED_CAPTURE;
      const isOwn = field && object.fields.includes(field);
      if (term.kind === "tag") return isOwn ? once(field) : NO_FIELDS;
      // A rule may hold its own result, and the fields within that are not this one's.
      return isOwn && unconverted(shape) === object ? once(field) : combineCounts(term, (part) => count(part, of));
    };
    const counted = measures.define<Counts>(undefined, count, sameCounts);
    const variant: Variant = { kind: undefined, members: [] };
    addMembers(variant, count({ kind: "choice", items: [...entries.values()].map(reference) }, counted));
    variant.members.sort((a, b) => a.field.order - b.field.order);
    object.variants.push(variant);
  });
  return (rule) => ({ shape: object, production: entries.get(rule)! });
}

function readComponent(draft: Draft, object: ObjectShape, key: string, setting: ComponentSetting): Sought {
  if (key === "__proto__" || (key !== "text" && draft.builtInKeys.includes(key))) {
    fail({
      code: "bad-component",
      message: `the component "${key}" of "${object.rule.name}" has a key that is taken`,
      hint: "give it another",
    });
  }
  const isFree = (slot: number): boolean => object.fields.every((other) => other.slot !== slot);
  const slot = [draft.slots.get(key) ?? 0, ...object.fields.keys(), object.fields.length].find(isFree)!;
  draft.slots.set(key, slot);
  const field = addField(object, key, slot);
  field.isArray = object.form?.kind === "list";
  const component = (names: string | readonly string[], role: Sought["role"], fields?: ComponentFields): Sought => {
    const listed = [names].flat().map((name) => findRule(draft.grammar, name));
    const rules = new Set(listed.map(({ id }) => id));
    const shapeOf = fields ? shaperOf(draft, object.rule, [...object.path, key], fields, listed) : draft.resultOf;
    return { field, rules, role, shapeOf, isWithin: reaches(draft.measures, rules) };
  };
  if (typeof setting === "string") return component(setting, "text");
  if ("kindOf" in setting) return component(setting.kindOf, "kind");
  if ("resultOf" in setting) {
    if (setting.repeats && setting.repeats !== "all") field.repeats = setting.repeats;
    return component(setting.resultOf, "object");
  }
  return "fields" in setting ? component(setting.rules, "object", setting.fields) : component(setting, "text");
}

/** Those of the body's first choice that always matches, or else the whole body. */
function reportedAlternatives(body: Expr): readonly Expr[] {
  const choice = body.kind === "sequence" ? body.items.find((item) => item.kind === "choice") : body;
  return choice?.kind === "choice" ? alternativesOf(choice) : [body];
}

function requireEveryField(object: ObjectShape): void {
  const missing = object.fields.find(({ shapes }) => !shapes.size);
  if (!missing) return;
  fail({
    code: "bad-component",
    message: `the component "${[...object.path, missing.key].join(".")}" of "${object.rule.name}" can never match`,
    span: object.rule.span,
    hint: "list a rule that this one uses; what lies inside a nested object belongs to that object alone",
  });
}
