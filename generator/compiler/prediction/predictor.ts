// Answers a builder's questions with automata.

import { obtain } from "../../support/maps.js";
import type { Budgets } from "../automata/budgets.js";
import type { Dfa } from "../automata/dfa.js";
import type { Network } from "../automata/network.js";
import { endAutomaton, optionAutomaton } from "./automata.js";
import { Explorer, type LookaheadState, type Question } from "./explore.js";
import { CONTINUATION_BYTES, HIGH_BYTES } from "./units.js";

export interface OptionLookahead {
  readonly dfa: Dfa;
  /** The options in the order that the automaton numbers them. */
  readonly order: readonly number[];
}

export class Predictor {
  private readonly explorer: Explorer;
  private readonly isUtf8: boolean;
  private readonly budget: Budgets["prediction"];
  private readonly automata = new Map<string, Dfa>();

  constructor(network: Network, isUtf8: boolean, budget: Budgets["prediction"]) {
    this.explorer = new Explorer(network);
    this.isUtf8 = isUtf8;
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
    const states = this.explore(question);
    return this.share(endAutomaton(states, this.explorer.alphabet, this.findInsides(states)));
  }

  private explore(question: Question): LookaheadState[] {
    const { explorer, budget } = this;
    return explorer.explore(question, Math.min(budget.question, budget.total - explorer.work));
  }

  /** Questions are asked between characters, so only a state that a byte beyond ASCII leads to can be within one. */
  private findInsides(states: readonly LookaheadState[]): (state: number, column: number) => boolean {
    const [continuing, beyondAscii] = [CONTINUATION_BYTES, HIGH_BYTES].map((set) =>
      this.isUtf8 ? this.explorer.alphabet.classesOf(set).map((index) => index + 1) : [],
    );
    const inside = new Set(
      states.flatMap(({ transitions }) => beyondAscii!.map((column) => transitions[column]?.target)),
    );
    return (state, column) => inside.has(state) && continuing!.includes(column);
  }

  private share(dfa: Dfa): Dfa {
    return obtain(this.automata, JSON.stringify(dfa), () => dfa);
  }
}
