// Answers a builder's questions with automata.

import { obtain } from "../../support/maps.js";
import type { Budgets } from "../automata/budgets.js";
import type { Dfa } from "../automata/dfa.js";
import type { Network } from "../automata/network.js";
import { Unsuited } from "../automata/nfa.js";
import { endAutomaton, optionAutomaton } from "./automata.js";
import { Explorer, type LookaheadState, type Question } from "./explore.js";
import { CONTINUATION_BYTES } from "./units.js";

export interface OptionLookahead {
  readonly dfa: Dfa;
  /** The options in the order that the automaton numbers them. */
  readonly order: readonly number[];
}

export class Predictor {
  private readonly explorer: Explorer;
  /** The classes that no character begins with. */
  private readonly withinCharacter: readonly number[];
  private readonly budget: Budgets["prediction"];
  private readonly automata = new Map<string, Dfa>();

  constructor(network: Network, isUtf8: boolean, budget: Budgets["prediction"]) {
    this.explorer = new Explorer(network);
    this.withinCharacter = isUtf8 ? this.explorer.alphabet.classesOf(CONTINUATION_BYTES) : [];
    this.budget = budget;
  }

  /** Option 0 of the automaton is the one for the end of the input, or if none is, `inDoubt`. */
  chooseOption(question: Question, inDoubt: number): OptionLookahead {
    const states = this.explore(question);
    const atEnd = states[0]!.transitions[0];
    const first = atEnd ? states[atEnd.target]!.answers[0]! : inDoubt;
    const order = [first, ...[...question.answerTags.keys()].filter((option) => option !== first)];
    return {
      dfa: this.share(optionAutomaton(states, this.explorer.alphabet, (option) => order.indexOf(option))),
      order,
    };
  }

  findEnd(question: Question): Dfa {
    const { alphabet } = this.explorer;
    return this.share(endAutomaton(this.explore(question), alphabet, (column) => this.beginsCharacter(column)));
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
