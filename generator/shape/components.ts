import type { Expr, Grammar, Rule } from "../grammar/model.js";
import { findRule } from "../grammar/select.js";
import { obtain } from "../support/maps.js";
import { isCoreName } from "../syntax/core.js";
import { fail } from "../syntax/diagnostic.js";
import { textAt } from "../syntax/source.js";
import type { Property } from "../terms/measure.js";
import { children, mapChildren, reference, type Term } from "../terms/terms.js";
import { addMembers, type Counts, combineCounts, NO_FIELDS, once, sameCounts } from "./counts.js";
import { addField, addObject, capture, type Draft, type Shaped } from "./draft.js";
import {
  type ComponentFields,
  type ComponentSetting,
  type Field,
  type ObjectShape,
  TEXT,
  type Variant,
} from "./model.js";

/** A field of the setting. It takes the outermost matches of its rules, at any depth. */
interface Component {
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

/** Makes one object, and gives for each rule that it is read from a production with its tags. */
function shaperOf(
  draft: Draft,
  owner: Rule,
  path: readonly string[],
  setting: ComponentFields,
  sources: readonly Rule[],
): (rule: Rule) => Shaped {
  const object = addObject(draft, owner, path, false);
  const components = Object.entries(setting).map(([key, value]) => readComponent(draft, object, key, value));
  const copies = new Map<string, number>();

  /** A copy of a rule in which the components that are still sought get their tags. */
  const copyOf = (rule: Rule, sought: readonly Component[]): number => {
    const within = sought.filter((one) => one.isWithin(rule.body) || (one.role === "kind" && one.rules.has(rule.id)));
    if (!within.length) return rule.id;
    const key = `${rule.id}:${within.map(({ field }) => field.slot)}`;
    return obtain(copies, key, () => draft.produce(rule, () => tagBody(rule, within)));
  };

  const tagBody = (rule: Rule, sought: readonly Component[]): Term => {
    const reporters = sought.filter(({ role, rules }) => role === "kind" && rules.has(rule.id));
    const alternatives = new Set(reporters.length ? alternativesOf(rule.body) : []);
    const tag = (expr: Expr, still: readonly Component[]): Term => {
      // An alternative that is itself a listed rule leaves the report to that rule.
      const reporter = reporters.find(
        (one) =>
          alternatives.has(expr) && still.includes(one) && !(expr.kind === "reference" && one.rules.has(expr.rule)),
      );
      if (reporter) {
        const others = still.filter((other) => other !== reporter);
        return capture(draft, tag(expr, others), reporter.field, {
          kind: "label",
          label: labelOf(draft.grammar, expr),
        });
      }
      if (expr.kind === "reference") return tagUse(draft.grammar.rules[expr.rule]!, still);
      return mapChildren(expr, (child) => tag(child, still));
    };
    return tag(rule.body, sought);
  };

  const tagUse = (rule: Rule, sought: readonly Component[]): Term => {
    const found = sought.filter(({ role, rules }) => role !== "kind" && rules.has(rule.id));
    const nested = found.find(({ role }) => role === "object");
    const rest = sought.filter((other) => !found.includes(other));
    const shaped = nested?.shapeOf(rule);
    let term = reference(shaped ? shaped.production : copyOf(rule, rest));
    if (nested && shaped) term = capture(draft, term, nested.field, shaped.shape);
    for (const { role, field } of found.toReversed()) if (role === "text") term = capture(draft, term, field, TEXT);
    return term;
  };

  const entries = new Map(sources.map((rule) => [rule, copyOf(rule, components)]));
  draft.afterwards((measures) => {
    const own = new Set(copies.values());
    const count = (term: Term, of: Property<Counts>): Counts => {
      if (term.kind === "reference") return own.has(term.rule) ? of(term) : NO_FIELDS;
      if (term.kind !== "tag") return combineCounts(term, (part) => count(part, of));
      const { field } = draft.captures[term.tag]!;
      return field && object.fields.includes(field) ? once(field) : NO_FIELDS;
    };
    const counted = measures.define<Counts>(undefined, count, sameCounts);
    const variant: Variant = { kind: undefined, members: [] };
    addMembers(variant, count({ kind: "choice", items: [...entries.values()].map(reference) }, counted));
    object.variants.push(variant);
  });
  return (rule) => ({ shape: object, production: entries.get(rule)! });
}

function readComponent(draft: Draft, object: ObjectShape, key: string, setting: ComponentSetting): Component {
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
  const component = (
    names: string | readonly string[],
    role: Component["role"],
    fields?: ComponentFields,
  ): Component => {
    const listed = [names].flat().map((name) => findRule(draft.grammar, name));
    const rules = new Set(listed.map(({ id }) => id));
    const uses = (term: Term, of: Property<boolean>): boolean =>
      term.kind === "reference" ? rules.has(term.rule) || of(term) : children(term).some((child) => uses(child, of));
    const holders = draft.measures.define(false, (term, of) => uses(term, of));
    const shapeOf = fields ? shaperOf(draft, object.rule, [...object.path, key], fields, listed) : draft.resultOf;
    return { field, rules, role, shapeOf, isWithin: (term) => uses(term, holders) };
  };
  if (typeof setting === "string") return component(setting, "text");
  if ("kindOf" in setting) return component(setting.kindOf, "kind");
  if ("resultOf" in setting) return component(setting.resultOf, "object");
  return "fields" in setting ? component(setting.rules, "object", setting.fields) : component(setting, "text");
}

/** Those of the body's first choice that always matches, or else the whole body. */
function alternativesOf(body: Expr): readonly Expr[] {
  const choice = body.kind === "sequence" ? body.items.find((item) => item.kind === "choice") : body;
  return choice?.kind === "choice"
    ? choice.items.flatMap((item) => (item.kind === "choice" ? alternativesOf(item) : item))
    : [body];
}

/** The first rule that an alternative requires, or else the alternative as it is written, less its comments. */
function labelOf({ rules }: Grammar, alternative: Expr): string {
  const items = alternative.kind === "sequence" ? alternative.items : [alternative];
  const names = items.flatMap((item) => (item.kind === "reference" ? rules[item.rule]!.name : []));
  const written = textAt(alternative.span)
    .replace(/("[^"]*"|<[^>]*>)|;.*/g, "$1")
    .replace(/\s+/g, " ");
  return names.find((name) => !isCoreName(name)) ?? /^(?:%[si])?"([^"]*)"$/i.exec(written)?.[1] ?? written;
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
