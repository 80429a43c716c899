// A list is an object with one component, which takes the outermost matches of its rules and is always an array.

import { itemsShape } from "../components.js";
import type { Draft, Shaped } from "../draft.js";
import type { ObjectShape } from "../model.js";
import { type Declared, misfitOf } from "./model.js";
import { findRuleAt } from "./setting.js";

export function listShape(draft: Draft, declared: Declared, items: string | readonly string[]): Shaped {
  const names = [items].flat().map((name) => findRuleAt(draft.grammar, name, declared.span).name);
  const shaped = itemsShape(draft, declared.rule, names);
  draft.afterwards(() => {
    if (!(shaped.shape as ObjectShape).fields[0]!.shapes.size)
      misfitOf(declared, "list")("it has no item", "name a rule that it uses");
  });
  return shaped;
}
