/**
 * From rules to the shapes of their results. With no settings, a rule goes through these stages:
 *
 *   traits.ts    what each term is like as text
 *   classify.ts  which elements of its body give values, with the help of words.ts, runs.ts and lists.ts
 *   roles.ts     whether that makes it a string, a renaming or an object
 *   implied.ts   an object's fields and variants, and a copy of its body with their tags
 *
 * A rule with a `components` setting goes to components.ts instead, and one with a `values` setting to values/.
 */
import type { Grammar, Rule } from "../../grammar/model.js";
import { findRule, reachableRules } from "../../grammar/select.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { obtain } from "../../support/maps.js";
import { type Measures, measure } from "../terms/measure.js";
import { plainProductions, reference } from "../terms/terms.js";
import { componentShape } from "./components.js";
import { type Draft, type Shaped, UNUSED_CAPTURE } from "./draft.js";
import { impliedShape } from "./implied.js";
import { type ConvertedShape, type ShapeSettings, type Shapes, TEXT } from "./model.js";
import { ruleKey } from "./names.js";
import { findRoles } from "./roles.js";
import { findTextShapes } from "./spellings.js";
import { findTraits, reaches } from "./traits.js";
import { alternativesShape, hasConvertedAlternative, soleRule } from "./values/alternatives.js";
import { planDecoding } from "./values/decoding.js";
import { listShape } from "./values/lists.js";
import { mapShape } from "./values/maps.js";
import { type Declared, isCollection } from "./values/model.js";
import { readValues } from "./values/setting.js";
import { findRulesWithinText } from "./values/within.js";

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
  const values = readValues(grammar, settings);
  const converters = ruleSet(grammar, settings.converted);
  const infer = (pieces: readonly Rule[]) => inferWith(grammar, starts, settings, { values, converters, pieces });
  const first = infer([]);
  // A converter is called for every match of its rule, so a string of which that is only a piece has to be taken apart.
  const pieces = converters.size ? first.withinText().filter((rule) => converters.has(rule)) : [];
  const { shapes, shown } = pieces.length ? infer(pieces) : first;
  const hidden = values.size ? reachableRules(grammar, starts).filter((rule) => !shown.has(rule)) : [];
  for (const { rule, span } of hidden.flatMap((rule) => values.get(rule) ?? [])) {
    fail({
      code: "bad-value",
      message: `no result has a field for "${rule.name}", so its value would never be used`,
      span: span ?? rule.span,
      hint: 'it lies within other text: give the conversion to the whole of that, or give it a field in "components"',
    });
  }
  return shapes;
}

const ruleSet = (grammar: Grammar, rules: readonly (string | Rule)[] = []): Set<Rule> =>
  new Set(rules.map((rule) => findRule(grammar, rule)));

interface Conversions {
  readonly values: ReadonlyMap<Rule, Declared>;
  readonly converters: ReadonlySet<Rule>;
  /** Rules that get a field even within what would be a string. */
  readonly pieces: readonly Rule[];
}

/** `shown` has the rules whose own results the results can hold. */
function inferWith(
  grammar: Grammar,
  starts: readonly Rule[],
  settings: ShapeSettings,
  { values, converters, pieces }: Conversions,
): { shapes: Shapes; shown: ReadonlySet<Rule>; withinText(): Rule[] } {
  const components = byRule(grammar, settings.components);
  const twoWay = ruleSet(grammar, settings.twoWay);
  const changed = new Set([...converters, ...values.keys()]);
  const plain = new Set([...components.keys()].filter((rule) => components.get(rule) === "text"));
  const valued = new Set([...pieces, ...[...components.keys()].filter((rule) => !plain.has(rule))]);
  const traits = findTraits(grammar, valued);
  const roleOf = findRoles(traits, valued, plain, changed);
  const shaped = new Map<Rule, Shaped>();
  const converted: ConvertedShape[] = [];
  const unwritten: (() => void)[] = [];
  const lastTasks: ((measures: Measures) => void)[] = [];

  const modelOf = (rule: Rule): Rule | undefined => {
    const setting = components.get(rule);
    return typeof setting === "string" && setting !== "text" ? findRule(grammar, setting) : undefined;
  };

  const declaredResult = (declared: Declared): Shaped => {
    const { rule, setting, span } = declared;
    if (components.has(rule) && !plain.has(rule)) {
      fail({
        code: "bad-value",
        message: `"${rule.name}" is in both "values" and "components"`,
        span: span ?? rule.span,
        hint: "each says what its result is, so keep one",
      });
    }
    if (isCollection(setting))
      return "map" in setting ? mapShape(draft, declared, setting.map) : listShape(draft, declared, setting.list);
    return { shape: { kind: "text", decoding: planDecoding(traits, declared, [setting].flat()) }, production: rule.id };
  };

  /** The rule whose result this one gives. A string that renames another needs that one's only if it is converted. */
  const renamedBy = (rule: Rule): Rule | undefined => {
    const role = roleOf(rule);
    if (components.has(rule) || role.kind === "object") return undefined;
    if (role.kind === "renaming") return role.of;
    const canMatch = traits.measures.shortest(rule.body) < Infinity;
    return canMatch && draft.holdsConverted(rule.body) ? soleRule(draft, rule.body) : undefined;
  };

  const unconvertedResult = (rule: Rule): Shaped => {
    if (values.has(rule)) return declaredResult(values.get(rule)!);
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
    if (role.kind === "object") return impliedShape(draft, rule, role.context, role.elements);
    if (role.kind === "text" && (plain.has(rule) || !hasConvertedAlternative(draft, rule.body))) {
      return { shape: draft.textOf(rule), production: rule.id };
    }
    const renamed = renamedBy(rule);
    if (!renamed) return alternativesShape(draft, rule);
    const { shape, production } = draft.resultOf(renamed);
    return {
      shape,
      production: production === renamed.id ? rule.id : draft.produce(rule, () => reference(production)),
    };
  };

  const resultOf = (rule: Rule): Shaped => {
    const { shape: inner, production } = unconvertedResult(rule);
    if (!converters.has(rule)) return { shape: inner, production };
    converted.push({
      kind: "converted",
      rule,
      inner: inner.kind === "text" && !inner.decoding ? TEXT : inner,
      isTwoWay: twoWay.has(rule),
    });
    return { shape: converted.at(-1)!, production };
  };

  const isConverted = (rule: Rule): boolean => {
    const renamed = renamedBy(rule);
    return changed.has(rule) || (renamed !== undefined && isConverted(renamed));
  };

  const draft: Draft = {
    ...traits,
    settings,
    productions: plainProductions(grammar),
    captures: [UNUSED_CAPTURE],
    slots: new Map(),
    objects: [],
    builtInKeys: settings.positions ? ["text", "start", "end"] : ["text"],
    names: byRule(grammar, settings.names),
    resultOf: (rule) => obtain(shaped, rule, () => resultOf(rule)),
    textOf: findTextShapes(traits.measures),
    isConverted,
    holdsConverted: reaches(traits.measures, new Set([...changed].map(({ id }) => id))),
    isImpliedText: (rule) => !components.has(rule) && roleOf(rule).kind === "text",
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
      capture: draft.captures.push({ ...UNUSED_CAPTURE, shape }) - 1,
    };
  });
  for (const write of unwritten) write();
  const tagged = lastTasks.length ? measure(draft.productions) : traits.measures;
  for (const task of lastTasks) task(tagged);
  const { objects, productions, captures } = draft;
  const shown = new Set(shaped.keys());
  const withinText = (): Rule[] => {
    const isImplied = (rule: Rule): boolean =>
      !components.has(rule) && !values.has(rule) && !shown.has(renamedBy(rule)!);
    const bodies = [...shaped].flatMap(([rule, { production }]) =>
      isImplied(rule) ? productions[production]!.body : [],
    );
    return findRulesWithinText(grammar, productions, bodies, shown);
  };
  const parseOnly = ruleSet(grammar, settings.parseOnly);
  return { shapes: { results, objects, converted, productions, captures, parseOnly }, shown, withinText };
}
