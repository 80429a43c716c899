/**
 * In `[ user "@" ] host`, the lookahead passes a word that the builder then passes again, whichever option it takes. So the
 * builder passes that word first, and it is a head start for both: they go on from its end.
 */

import { intersection, overlaps } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import type { Automaton } from "../prediction/model.js";
import { holdsLetters } from "../prediction/units.js";
import type { Block, Instruction } from "./model.js";

type Run = Extract<Instruction, { kind: "run" }>;

export interface HeadStart {
  /** The word's units. Each of the runs takes them all. */
  readonly set: CharSet;
  readonly runs: readonly Run[];
  /** Where any number of them but 0 leaves the lookahead. */
  readonly state: number;
}

/** By the choice that looks ahead. `wholeUnits` are those that are a character each. */
export function findHeadStarts(block: Block, wholeUnits: CharSet): [Instruction, HeadStart][] {
  return block.flatMap((one, index): [Instruction, HeadStart][] => {
    const innerBlocks = one.kind === "assign" ? [one.inner] : "options" in one ? one.options : [];
    const inner = innerBlocks.flatMap((each) => findHeadStarts(each, wholeUnits));
    const word = one.kind === "choose" && one.test?.kind === "automaton" ? wordPassedBy(one.test) : undefined;
    if (!word) return inner;
    const runs: Run[] = [];
    addRunsInWord(block.slice(index), word.set, runs);
    const set = runs.reduce((common, run) => intersection(common, run.set), intersection(word.set, wholeUnits));
    return runs.length ? [[one, { set, runs, state: word.state }], ...inner] : inner;
  });
}

/** The characters that lead the automaton to a state, and then keep it there. */
function wordPassedBy({ dfa, state: start }: Automaton): { set: CharSet; state: number } | undefined {
  const movesOf = (state: number) => dfa[state]!.edges.filter(({ action }) => !action);
  return movesOf(start)
    .map(({ set, target: state }) => {
      const loop = movesOf(state).find(({ target }) => target === state);
      return { set: intersection(set, loop?.set ?? []), state };
    })
    .find(({ set }) => holdsLetters(set));
}

/** Follows a block from within the word. Says whether it can still be in the word at its end. */
function addRunsInWord(block: Block, word: CharSet, runs: Run[]): boolean {
  return block.every((one) => {
    switch (one.kind) {
      case "run":
        if (holdsLetters(one.set)) runs.push(one);
        return !holdsLetters(one.set);
      case "take":
        return one.sets.every((set) => overlaps(set, word));
      case "assign":
        return !one.builder && addRunsInWord(one.inner, word, runs);
      case "choose":
        return one.options.map((option) => addRunsInWord(option, word, runs)).includes(true);
      default:
        return one.kind === "decide";
    }
  });
}
