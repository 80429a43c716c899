import type { Rule } from "../../grammar/model.js";
import type { Machines } from "../automata/engines.js";
import type { Capture } from "../shape/model.js";
import type { FlatDfas } from "./flat.js";
import { pathOf } from "./places.js";
import { findShortcut } from "./shortcut.js";

/** The sources of regular expressions that are tried before a rule's tables. */
export interface Shortcuts {
  readonly recognizer: string | undefined;
  /** Each group gives the values of some captures. */
  readonly extractor: { readonly source: string; readonly groups: readonly (readonly Capture[])[] } | undefined;
}

export const NO_SHORTCUTS: Shortcuts = { recognizer: undefined, extractor: undefined };

/** Nothing in a grammar tells which part is busiest, and a shortcut that misses only costs time, so there is none without `typical`. */
export function chooseShortcuts(
  rule: Rule,
  recognizers: Machines,
  flatDfaOf: FlatDfas,
  typical: readonly string[],
): Shortcuts {
  const machine = recognizers.get(rule)!;
  if (machine.kind === "general" || !typical.some((input) => pathOf(machine.dfa, input).length)) return NO_SHORTCUTS;
  const recognizer = findShortcut(machine.dfa, typical)?.source;
  const flat = flatDfaOf(rule);
  // Each group of an expression slows every match of it, so only the commonest shape of input gets one.
  const found = flat && findShortcut(flat.dfa, typical.slice(0, 1));
  const groups = found?.groups.map((tags) => tags.map((tag) => flat!.captures[tag]!));
  return { recognizer, extractor: found && { source: found.source, groups: groups! } };
}
