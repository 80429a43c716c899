import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule, ownRules } from "../../grammar/select.js";
import { textOf } from "../languages.js";
import { soundRules } from "../sound.js";
import { type Pair, pairRules } from "./pairing.js";
import { diffParses, type ParseChange } from "./parses.js";
import { createProver, type Direction } from "./proof.js";
import { createSearch, type DifferenceSearch } from "./search.js";
import { diffTypes, type TypeChange } from "./types.js";

export interface RuleDiff {
  readonly rule: string;
  /** Set if the rule that it is compared with has another name. */
  readonly newRule?: string;
  /** `unknown` is a search that found nothing. `incomplete` is a rule that reaches one with an error. */
  readonly verdict: "same" | "wider" | "narrower" | "different" | "unknown" | "added" | "removed" | "incomplete";
  /** False if a bounded search may have missed strings gained or lost. A string that is shown is always real. */
  readonly proven: boolean;
  readonly gained?: string;
  readonly lost?: string;
  /** Set if a search has found an input that both sides match, and parse differently. */
  readonly parse?: ParseChange;
}

export interface GrammarDiff {
  readonly rules: readonly RuleDiff[];
  readonly types: readonly TypeChange[];
}

export interface DiffOptions {
  /** The rules to compare, each one name or an old and a new one. By default, all that either grammar defines. */
  readonly rules?: readonly (string | readonly [before: string | Rule, after: string | Rule])[] | undefined;
}

const DIRECTIONS: readonly Direction[] = ["gained", "lost"];

/** For each rule, the strings that it gains and loses, and one whose parse changes. */
export function diffGrammars(before: Grammar, after: Grammar, { rules: names = [] }: DiffOptions = {}): GrammarDiff {
  const grammars = [before, after] as const;
  const pairs = pairRules(before, after);
  const named = names.map((name): Pair => {
    const [old, current] = typeof name === "string" ? [name, name] : name;
    return [findRule(before, old), findRule(after, current)];
  });
  for (const [side, grammar] of grammars.entries()) {
    const starts = named.map((pair) => pair[side]!);
    assertUsable(grammar, starts);
  }
  const wanted = named.length ? named : pairs.filter((pair) => pair.some(({ origin }) => origin === "own"));
  const usable = grammars.map(soundRules);
  const sound = new Set(wanted.filter((pair) => pair.every((rule, side) => usable[side]!.has(rule))));

  const prover = createProver(grammars, pairs);
  let search: DifferenceSearch | undefined;
  const compare = (pair: Pair): Omit<RuleDiff, "rule"> => {
    if (!sound.has(pair)) return { verdict: "incomplete", proven: false };
    const exact = prover.exact(pair);
    const [gained, lost] = DIRECTIONS.map((direction): Finding => {
      if (exact) return { text: exact[direction] && textOf(exact[direction]), proven: true };
      const { proven, clues } = prover.ruleOut(pair, direction);
      if (proven) return { text: undefined, proven };
      search ??= createSearch(
        grammars,
        pairs,
        [...sound].filter((other) => !prover.exact(other)),
      );
      const text = search(pair, direction, clues);
      return { text, proven: text !== undefined };
    });
    return conclude(gained!, lost!);
  };

  const unpaired = (side: 0 | 1, verdict: "removed" | "added"): RuleDiff[] => {
    const paired = new Set<Rule>(pairs.map((pair) => pair[side]));
    const rules = named.length ? [] : ownRules(grammars[side]).filter((rule) => !paired.has(rule));
    return rules.map(({ name }) => ({ rule: name, verdict, proven: true }));
  };
  const isRenamed = ([old, current]: Pair): boolean => old.name.toLowerCase() !== current.name.toLowerCase();
  const typed = [...sound].filter((pair) => !isRenamed(pair));
  const parses = diffParses(grammars, pairs, typed, named.length > 0);
  return {
    rules: [
      ...wanted.map((pair) => ({
        rule: pair[0].name,
        ...(isRenamed(pair) && { newRule: pair[1].name }),
        ...compare(pair),
        ...(parses.has(pair) && { parse: parses.get(pair)! }),
      })),
      ...unpaired(0, "removed"),
      ...unpaired(1, "added"),
    ],
    types: diffTypes(
      before,
      typed.map(([old]) => old),
      after,
      typed.map(([, current]) => current),
    ),
  };
}

export const isUnchanged = ({ verdict, parse }: RuleDiff): boolean => verdict === "same" && !parse;

interface Finding {
  readonly text: string | undefined;
  readonly proven: boolean;
}

function conclude(gained: Finding, lost: Finding): Omit<RuleDiff, "rule"> {
  const proven = gained.proven && lost.proven;
  if (gained.text === undefined) {
    if (lost.text === undefined) return { verdict: proven ? "same" : "unknown", proven };
    return { verdict: "narrower", proven, lost: lost.text };
  }
  if (lost.text === undefined) return { verdict: "wider", proven, gained: gained.text };
  return { verdict: "different", proven, gained: gained.text, lost: lost.text };
}
