import type { Rule } from "../../grammar/model.js";
import * as runtime from "../../runtime/index.js";
import type { ShapedModule } from "../compile/program.js";
import { byRule } from "../shape/infer.js";
import type { ObjectShape } from "../shape/model.js";
import { claimName, lowerFirst, typeName, upperFirst } from "../shape/names.js";
import { PUBLIC_NAMES } from "./runtime.js";

/** The identifiers of one module, all different. */
export interface Naming {
  /** The rule's type, which also ends the names of its functions. */
  ofRule(rule: Rule): string;
  ofObject(object: ObjectShape): string;
  /** The type of what a rule's converter is given. */
  ofArgument(rule: Rule): string;
  /** The type that `format` takes for an object. */
  ofInput(object: ObjectShape): string;
  /** The type of text with its position. */
  readonly span: string;
  readonly types: ReadonlySet<string>;
  /** A new name for a constant or function. The runtime has none that could be made of a rule's: a test sees to that. */
  constant(name: string): string;
}

/** No rule's type may hide these, since the module's own signatures and exports use them. */
const RESERVED = [...PUBLIC_NAMES, "Uint8Array", "ReturnType"];

/** Start rules choose first, so that no inner rule can take the name of an exported function. */
export function nameModule({ grammar, settings, shapes }: ShapedModule, starts: readonly Rule[]): Naming {
  const chosen = byRule(grammar, settings.names);
  const types = new Set(RESERVED);
  const inner = [...shapes.objects, ...shapes.converted].map(({ rule }) => rule).sort((a, b) => a.id - b.id);
  const ruleNames = new Map(
    [...new Set([...starts, ...inner])].map((rule) => [
      rule,
      claimName(types, upperFirst(chosen.get(rule) ?? typeName(rule.name))),
    ]),
  );
  const argumentNames = new Map(
    shapes.converted.map(({ rule }) => [rule, claimName(types, `${ruleNames.get(rule)}Fields`)]),
  );
  const objectNames = new Map(
    shapes.objects.map((object) => {
      const suffix = object.path
        .map((key) => typeName(key.replace(/^items/, "item").replace(/[^A-Za-z0-9]+/g, "-")))
        .join("");
      const name = ruleNames.get(object.rule)!;
      return [object, object.path.length ? claimName(types, name + suffix) : (argumentNames.get(object.rule) ?? name)];
    }),
  );
  const formatted = settings.with?.includes("format") ? shapes.objects : [];
  const inputNames = new Map(
    formatted.map((object) => {
      const name = object.path.length ? objectNames.get(object) : ruleNames.get(object.rule);
      return [object, claimName(types, `${name}Input`)];
    }),
  );
  const span = settings.positions ? claimName(types, "Span") : "";
  for (const name of RESERVED) types.delete(name);
  const functions = [...ruleNames.values()].flatMap((name) => [`is${name}`, `parse${name}`, `tryParse${name}`]);
  const values = new Set([
    ...functions,
    ...types,
    ...Object.keys(runtime).filter((name) => name.startsWith("complete")),
  ]);
  return {
    ofRule: (rule) => ruleNames.get(rule)!,
    ofObject: (object) => objectNames.get(object)!,
    ofArgument: (rule) => argumentNames.get(rule)!,
    ofInput: (object) => inputNames.get(object)!,
    span,
    types,
    constant: (name) => claimName(values, lowerFirst(name)),
  };
}
