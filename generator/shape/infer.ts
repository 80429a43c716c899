import type { Grammar, Rule } from "../grammar/model.js";
import { findRule } from "../grammar/select.js";
import { obtain } from "../support/maps.js";
import { fail } from "../syntax/diagnostic.js";
import { type Measures, measure } from "../terms/measure.js";
import { plainProductions } from "../terms/terms.js";
import { componentShape } from "./components.js";
import { type Draft, type Shaped, UNUSED_CAPTURE } from "./draft.js";
import { findFillers, findFixed } from "./fillers.js";
import { impliedShape } from "./implied.js";
import { type ShapeSettings, type Shapes, TEXT } from "./model.js";
import { givesFields, outlineRule } from "./outline.js";

/** Reads a setting whose keys name rules. */
export function byRule<T>(grammar: Grammar, setting: Readonly<Record<string, T>> = {}): Map<Rule, T> {
  return new Map(Object.entries(setting).map(([name, value]) => [findRule(grammar, name), value]));
}

/** Works out each start rule's result, and the tags that tell where its values are. */
export function inferShapes(grammar: Grammar, starts: readonly Rule[], settings: ShapeSettings = {}): Shapes {
  const components = byRule(grammar, settings.components);
  const measures = measure(plainProductions(grammar));
  const filler = findFillers(measures);
  const shaped = new Map<Rule, Shaped>();
  const unwritten: (() => void)[] = [];
  const lastTasks: ((measures: Measures) => void)[] = [];

  const modelOf = (rule: Rule): Rule | undefined => {
    const setting = components.get(rule);
    return typeof setting === "string" && setting !== "text" ? findRule(grammar, setting) : undefined;
  };

  const shapeOf = (rule: Rule): Shaped => {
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
    const outline = setting ? [] : outlineRule(draft, rule);
    return outline.some(givesFields) ? impliedShape(draft, rule, outline) : { shape: TEXT, production: rule.id };
  };

  const draft: Draft = {
    grammar,
    measures,
    filler,
    isFixed: findFixed(measures, filler),
    productions: plainProductions(grammar),
    captures: [UNUSED_CAPTURE],
    slots: new Map(),
    objects: [],
    builtInKeys: settings.positions ? ["text", "start", "end"] : ["text"],
    names: byRule(grammar, settings.names),
    resultOf: (rule) => obtain(shaped, rule, () => shapeOf(rule)),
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
  const tagged = lastTasks.length ? measure(draft.productions) : measures;
  for (const task of lastTasks) task(tagged);
  return { results, objects: draft.objects, productions: draft.productions, captures: draft.captures };
}
