// Answers a builder's questions with the simplest code that will do: a test of one unit, or else an automaton.

import { union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import type { Budgets } from "../automata/budgets.js";
import type { Dfa } from "../automata/dfa.js";
import type { Network } from "../automata/network.js";
import { Unsuited } from "../automata/nfa.js";
import { endAutomaton, optionAutomaton } from "./automata.js";
import { Explorer, type LookaheadState, type Question } from "./explore.js";
import type { Automaton, NextUnit, TextStep } from "./model.js";
import { stepsOf } from "./steps.js";
import { CONTINUATION_BYTES, Units } from "./units.js";

export interface OptionTest {
  readonly test: NextUnit | Automaton;
  /** The options in the order that the test numbers them. */
  readonly order: readonly number[];
}

export class Predictor {
  private readonly explorer: Explorer;
  private readonly units: Units;
  /** The classes that no character begins with. */
  private readonly withinCharacter: readonly number[];
  private readonly budget: Budgets["prediction"];
  private readonly automata = new Map<string, Dfa>();

  constructor(network: Network, isUtf8: boolean, budget: Budgets["prediction"]) {
    this.explorer = new Explorer(network);
    this.units = new Units(isUtf8);
    this.withinCharacter = isUtf8 ? this.explorer.alphabet.classesOf(CONTINUATION_BYTES) : [];
    this.budget = budget;
  }

  /** Option 0 of the test is the one for the end of the input, or if none is, `inDoubt`. */
  chooseOption(question: Question, inDoubt: number): OptionTest {
    const states = this.explore(question);
    const atEnd = states[0]!.transitions[0];
    const first = atEnd ? states[atEnd.target]!.answers[0]! : inDoubt;
    const order = [first, ...[...question.answerTags.keys()].filter((option) => option !== first)];
    const dfa = optionAutomaton(states, this.explorer.alphabet, (option) => order.indexOf(option));
    const { edges } = dfa[0]!;
    const set = union(edges.map((edge) => edge.set));
    const isOneLook = order.length === 2 && edges.every(({ action }) => action) && this.units.isExact(set);
    if (isOneLook) return { test: { kind: "next", set: this.units.around(set) }, order };
    return { test: { kind: "automaton", dfa: this.share(dfa), state: 0 }, order };
  }

  passText(question: Question, plain: CharSet): TextStep[] {
    const dfa = endAutomaton(this.explore(question), this.explorer.alphabet, (column) => this.beginsCharacter(column));
    return stepsOf(this.share(dfa), this.units, plain);
  }

  private explore(question: Question): LookaheadState[] {
    const { explorer, budget } = this;
    const states = explorer.explore(question, Math.min(budget.question, budget.total - explorer.work));
    if (states[0]!.transitions.some((transition, column) => transition && !this.beginsCharacter(column))) {
      throw new Unsuited("a field can begin within a character");
    }
    return states;
  }

  private beginsCharacter(column: number): boolean {
    return !this.withinCharacter.includes(column - 1);
  }

  private share(dfa: Dfa): Dfa {
    return obtain(this.automata, JSON.stringify(dfa), () => dfa);
  }
}
