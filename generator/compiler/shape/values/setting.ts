import type { Grammar, Rule } from "../../../grammar/model.js";
import { didYouMean } from "../../../grammar/nearest.js";
import { findRule } from "../../../grammar/select.js";
import { DiagnosticError, fail } from "../../../grammar/syntax/diagnostic.js";
import type { Span } from "../../../grammar/syntax/source.js";
import type { ShapeSettings } from "../model.js";
import { type Declared, REPEATS, TEXT_CONVERSIONS, type ValueSetting } from "./model.js";

/** Reads the `values` setting. A program may have written it, so no schema need have seen it. */
export function readValues(grammar: Grammar, { values = {}, spanOfSetting }: ShapeSettings): Map<Rule, Declared> {
  const declared = new Map<Rule, Declared>();
  for (const [name, setting] of Object.entries(values)) {
    const span = spanOfSetting?.("values", name);
    const rule = findRuleAt(grammar, name, span);
    const refuse = (problem: string, hint: string): never =>
      fail({ code: "bad-value", message: `the value of "${name}" ${problem}`, ...(span && { span }), hint });
    if (declared.has(rule)) refuse("is given twice", "a rule's name is the same in any case");
    checkForm(setting, refuse);
    declared.set(rule, { rule, setting, span });
  }
  return declared;
}

function checkForm(setting: ValueSetting, refuse: (problem: string, hint: string) => never): void {
  const { map, list } = (setting ?? {}) as { map?: Record<string, unknown>; list?: unknown };
  const namesRules = (names: unknown): boolean => [names].flat().every((name) => typeof name === "string");
  if (map === undefined && namesRules(list)) return;
  if (typeof map === "object") {
    if (namesRules(map?.key) && namesRules(map.value) && [undefined, ...REPEATS].includes(map.repeats as never)) return;
    refuse("is no map", `a map names the rules of its "key" and "value", and "repeats" is ${REPEATS.join(", ")}`);
  }
  for (const name of [setting].flat()) {
    if (TEXT_CONVERSIONS.includes(name as never)) continue;
    const hint =
      didYouMean(String(name), TEXT_CONVERSIONS) ??
      `there are ${TEXT_CONVERSIONS.join(", ")}, { "map": … } and { "list": … }`;
    refuse(`has no conversion ${JSON.stringify(name)}`, hint);
  }
}

/** Finds a rule that a setting names, and fails on the setting's line. */
export function findRuleAt(grammar: Grammar, name: string, span: Span | undefined): Rule {
  try {
    return findRule(grammar, name);
  } catch (error) {
    if (!(error instanceof DiagnosticError) || !span) throw error;
    throw new DiagnosticError(error.diagnostics.map((diagnostic) => ({ span, ...diagnostic })));
  }
}
