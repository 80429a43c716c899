import type { Machine, Machines } from "../automata/engines.js";
import { covers } from "../automata/places.js";
import { findShortcut, type Shortcut } from "../automata/shortcut.js";
import type { Result, Shapes } from "../shape/model.js";
import type { PackedMachines } from "../tables/machines.js";
import type { CompiledRule, Settings } from "./program.js";

/** A rule that takes its components from another can use that one's table too, where it gives the same parse. */
export function withoutBorrowed({ results }: Shapes, extractors: Machines): Machines {
  const kept = new Map(extractors);
  for (const { rule, model } of results) {
    const [own, lent] = [extractors.get(rule), model && extractors.get(model)];
    if (own?.kind === "table" && lent?.kind === "table" && covers(lent.dfa, own.dfa)) kept.delete(rule);
  }
  return kept;
}

/** Brings together each rule's tables and shortcuts. */
export function assembleRules(
  { results }: Shapes,
  extractors: Machines,
  packed: PackedMachines,
  settings: Settings,
): CompiledRule[] {
  const { octets, typical = [] } = settings;
  // Each group of an expression slows every match of it, so the commonest shape gets a lean one of its own.
  const tiers = typical.length ? [typical.slice(0, 1), typical.slice(0, 2)] : [];
  return [...packed.recognizers].map(([rule, tables], index) => {
    const recognizer = { ...tables, shortcuts: shortcutsOf(tables.machine, octets ? [] : [typical]) };
    const result = results[index];
    const machine = extractors.get(rule);
    if (!result || !machine) return { rule, result, recognizer, extractor: undefined };
    const shortcuts = shortcutsOf(machine, isFlat(result, settings) ? tiers : []);
    const extractor = packed.extractors.get(rule) ?? packed.extractors.get(result.model!)!;
    return { rule, result, recognizer, extractor: { ...extractor, shortcuts } };
  });
}

/** One for each list of examples, less those that add nothing. */
function shortcutsOf(machine: Machine, tiers: readonly (readonly string[])[]): Shortcut[] {
  const found = machine.kind === "table" ? tiers.flatMap((typical) => findShortcut(machine.dfa, typical) ?? []) : [];
  return [...new Map(found.map((shortcut) => [shortcut.source, shortcut])).values()];
}

/** Whether the groups of a regular expression can give the whole result. */
function isFlat({ shape }: Result, { octets, positions }: Settings): boolean {
  if (octets || positions || shape.kind !== "object" || shape.variants.some(({ kind }) => kind)) return false;
  return shape.fields.every(({ isArray, shapes }) => !isArray && [...shapes].every(({ kind }) => kind !== "object"));
}
