/**
 * From rules to the shapes of their results. With no settings, a rule goes through these stages:
 *
 *   traits.ts    what each term is like as text
 *   classify.ts  which elements of its body give values, with the help of words.ts, runs.ts and lists.ts
 *   roles.ts     whether that makes it a string, a renaming or an object
 *   implied.ts   an object's fields and variants, and a copy of its body with their tags
 *
 * A rule with a `components` setting goes to components.ts instead.
 */
import type { Grammar, Rule } from "../grammar/model.js";
import { findRule } from "../grammar/select.js";
import { obtain } from "../support/maps.js";
import { fail } from "../syntax/diagnostic.js";
import { type Measures, measure } from "../terms/measure.js";
import { plainProductions, reference } from "../terms/terms.js";
import { componentShape } from "./components.js";
import { type Draft, type Shaped, UNUSED_CAPTURE } from "./draft.js";
import { impliedShape } from "./implied.js";
import { type ConvertedShape, type ShapeSettings, type Shapes, TEXT } from "./model.js";
import { ruleKey } from "./names.js";
import { findRoles } from "./roles.js";
import { findTextShapes } from "./spellings.js";
import { findTraits } from "./traits.js";

/** Reads a setting whose keys name rules. */
export function byRule<T>(grammar: Grammar, setting: Readonly<Record<string, T>> = {}): Map<Rule, T> {
  return new Map(Object.entries(setting).map(([name, value]) => [findRule(grammar, name), value]));
}

/** What a rule's converter is called: as its field would be. */
export function converterName(grammar: Grammar, rule: Rule, { names }: ShapeSettings = {}): string {
  return ruleKey(rule, byRule(grammar, names));
}

/** Works out each start rule's result, and the tags that tell where its values are. */
export function inferShapes(grammar: Grammar, starts: readonly Rule[], settings: ShapeSettings = {}): Shapes {
  const components = byRule(grammar, settings.components);
  const converters = new Set(settings.converted?.map((rule) => findRule(grammar, rule)));
  const plain = new Set([...components.keys()].filter((rule) => components.get(rule) === "text"));
  const valued = new Set([...converters, ...[...components.keys()].filter((rule) => !plain.has(rule))]);
  const traits = findTraits(grammar, valued);
  const roleOf = findRoles(traits, valued, plain);
  const shaped = new Map<Rule, Shaped>();
  const converted: ConvertedShape[] = [];
  const unwritten: (() => void)[] = [];
  const lastTasks: ((measures: Measures) => void)[] = [];

  const modelOf = (rule: Rule): Rule | undefined => {
    const setting = components.get(rule);
    return typeof setting === "string" && setting !== "text" ? findRule(grammar, setting) : undefined;
  };

  const unconvertedResult = (rule: Rule): Shaped => {
    const setting = components.get(rule);
    if (typeof setting === "object") return componentShape(draft, rule, setting, "all");
    if (modelOf(rule)) {
      const lent = components.get(modelOf(rule)!);
      if (typeof lent === "object") return componentShape(draft, rule, lent, "some");
      fail({
        code: "bad-component",
        message: `"${rule.name}" cannot take its components from "${setting}", which lists none`,
      });
    }
    const role = roleOf(rule);
    if (role.kind === "text") return { shape: draft.textOf(rule), production: rule.id };
    if (role.kind === "object") return impliedShape(draft, rule, role.context, role.elements);
    const { shape, production } = draft.resultOf(role.of);
    return {
      shape,
      production: production === role.of.id ? rule.id : draft.produce(rule, () => reference(production)),
    };
  };

  const resultOf = (rule: Rule): Shaped => {
    const { shape: inner, production } = unconvertedResult(rule);
    if (!converters.has(rule)) return { shape: inner, production };
    converted.push({ kind: "converted", rule, inner: inner.kind === "text" ? TEXT : inner });
    return { shape: converted.at(-1)!, production };
  };

  const isConverted = (rule: Rule): boolean => {
    const role = roleOf(rule);
    return converters.has(rule) || (!components.has(rule) && role.kind === "renaming" && isConverted(role.of));
  };

  const draft: Draft = {
    ...traits,
    productions: plainProductions(grammar),
    captures: [UNUSED_CAPTURE],
    slots: new Map(),
    objects: [],
    builtInKeys: settings.positions ? ["text", "start", "end"] : ["text"],
    names: byRule(grammar, settings.names),
    resultOf: (rule) => obtain(shaped, rule, () => resultOf(rule)),
    textOf: findTextShapes(traits.measures),
    isConverted,
    produce(rule, body) {
      const id = draft.productions.push({ rule, body: rule.body }) - 1;
      unwritten.push(() => {
        draft.productions[id] = { rule, body: body() };
      });
      return id;
    },
    afterwards: (task) => lastTasks.push(task),
  };

  const results = starts.map((rule) => {
    const { shape, production } = draft.resultOf(rule);
    return {
      rule,
      shape,
      production,
      model: modelOf(rule),
      capture: draft.captures.push({ ...UNUSED_CAPTURE, shape }) - 1,
    };
  });
  for (const write of unwritten) write();
  const tagged = lastTasks.length ? measure(draft.productions) : traits.measures;
  for (const task of lastTasks) task(tagged);
  return { results, objects: draft.objects, converted, productions: draft.productions, captures: draft.captures };
}
