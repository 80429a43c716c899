import type { Grammar, Rule } from "../../grammar/model.js";
import { didYouMean } from "../../grammar/nearest.js";
import { type Diagnostic, DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import type { Span } from "../../grammar/syntax/source.js";
import { append } from "../../support/maps.js";
import { byRule } from "../shape/infer.js";
import type { ShapeSettings } from "../shape/model.js";
import { ruleKey } from "../shape/names.js";

/** What the user gives as a converter. */
export interface ConverterName {
  readonly name: string;
  /** Whether it is `{ decode, encode }`, and not a function. */
  readonly isTwoWay: boolean;
  readonly span?: Span | undefined;
}

/** The rules that these converters are for. Where files differ on a name, it is for the rule that the name selects. */
export function convertedRules(
  grammar: Grammar,
  converters: readonly ConverterName[],
  settings: ShapeSettings,
): { converted: Rule[]; twoWay: Rule[] } {
  const names = byRule(grammar, settings.names);
  const byKey = new Map<string, Rule[]>();
  for (const rule of grammar.rules) append(byKey, ruleKey(rule, names), rule);
  const errors = converters
    .filter(({ name }) => !byKey.has(name))
    .map(
      ({ name, span }): Diagnostic => ({
        severity: "error",
        code: "unknown-converter",
        message: `the converter "${name}" names no rule`,
        ...(span && { span }),
        hint:
          didYouMean(name, [...byKey.keys()]) ??
          "a converter is named as its rule's field is; do not export other functions",
      }),
    );
  if (errors.length) throw new DiagnosticError(errors);
  const isSelected = ({ id, name }: Rule): boolean => grammar.names.get(name.toLowerCase())?.includes(id) ?? false;
  const rulesOf = ({ name }: ConverterName): Rule[] => {
    const rules = byKey.get(name)!;
    return rules.some(isSelected) ? rules.filter(isSelected) : rules;
  };
  return {
    converted: converters.flatMap(rulesOf),
    twoWay: converters.filter(({ isTwoWay }) => isTwoWay).flatMap(rulesOf),
  };
}
