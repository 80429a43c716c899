import type { CharSet } from "../../grammar/model.js";
import { END } from "../../runtime/alphabet.js";
import type { PackedRows } from "../../runtime/rows.js";
import { POP, PUSH, RESTORES_GROUP, SAVES_GROUP } from "../../runtime/table/brackets.js";
import {
  FIRST_DIGIT,
  FIRST_HEX_DIGIT,
  KEEP_COUNT,
  NEXT_DIGIT,
  NEXT_HEX_DIGIT,
  TAKE_TURN,
} from "../../runtime/table/counts.js";
import { HistoryList, NO_ROLE } from "../../runtime/table/trace.js";
import { type Action, type CountEffect, type Dfa, type State, type Step, usesCount } from "../automata/dfa.js";
import { type Partition, partition } from "../automata/partition.js";
import { ModelRows, type Move } from "./models.js";
import { Dictionary, jumpBy, pack, packAlphabet } from "./pack.js";

const COUNT_EFFECTS: Record<CountEffect, number> = {
  firstDigit: FIRST_DIGIT,
  nextDigit: NEXT_DIGIT,
  firstHexDigit: FIRST_HEX_DIGIT,
  nextHexDigit: NEXT_HEX_DIGIT,
  takeTurn: TAKE_TURN,
  keepCount: KEEP_COUNT,
};

/**
 * Packs automata over one alphabet and one list of labels, so that a part which several have in common (the IPv6
 * address in each form of URI) packs to the same text and compresses to almost nothing.
 * The columns are END, each class, each way to resume, then the two for a count if any automaton has one.
 */
export class RowPacker {
  private readonly alphabet: Partition;
  private readonly firstResumeColumn: number;
  private readonly width: number;
  private readonly labels = new Dictionary();
  private readonly histories = new HistoryList();

  constructor(dfas: readonly Dfa[]) {
    const states = dfas.flat();
    this.alphabet = partition(states.flatMap(({ edges }) => edges.map(({ set }) => set)));
    this.firstResumeColumn = 1 + this.alphabet.count;
    const resumeColumns = states.reduce((most, { resumes }) => Math.max(most, resumes.length), 0);
    this.width = this.firstResumeColumn + resumeColumns + (dfas.some(usesCount) ? 2 : 0);
  }

  rowsOf(dfa: Dfa): string {
    const lastTargets = new Map<number, number>();
    const models = new ModelRows();
    const rows = dfa.map((own, state) => {
      const { model, moves } = models.abridge(this.movesOf(own), state + 1);
      const entries = moves.map(({ target, effect, history, columns }): [label: number, jump: number] => {
        const label = this.labels.indexOf([effect, history, ...columns]);
        const distance = target - state;
        const isAsLast = distance !== 0 && distance !== 1 && lastTargets.get(label) === target;
        lastTargets.set(label, target);
        return [label, isAsLast ? 0 : jumpBy(distance)];
      });
      return [...entries.sort(([a], [b]) => a - b).flat(), ...(model ? [model] : [])];
    });
    return pack(rows);
  }

  /** What all the rows so far refer to. */
  common(): Omit<PackedRows, "rows"> & { histories?: string } {
    return {
      alphabet: packAlphabet(this.alphabet, this.width),
      labels: pack(this.labels.lists),
      ...(this.histories.hasRecords && { histories: pack(this.histories.records) }),
    };
  }

  private movesOf({ edges, end, resumes, byCount }: State): Move[] {
    const move = (step: Step | undefined, columns: readonly number[]): Move[] =>
      step
        ? [{ target: step.target, effect: this.effectOf(step.action), history: this.historyOf(step.action), columns }]
        : [];
    return [
      ...move(end, [END]),
      ...edges.flatMap((edge) => move(edge, this.columnsOf(edge.set))),
      ...resumes.flatMap((step, exit) => move(step, [this.firstResumeColumn + exit])),
      ...move(byCount?.ifZero, [this.width - 2]),
      ...move(byCount?.ifMore, [this.width - 1]),
    ];
  }

  private columnsOf(set: CharSet): number[] {
    return this.alphabet.classesOf(set).map((index) => index + 1);
  }

  private effectOf(action: Action | undefined): number {
    if (!action?.effect) return 0;
    if (action.effect === "pop") return POP + this.firstResumeColumn + action.exit;
    return action.effect === "push" ? PUSH : COUNT_EFFECTS[action.effect];
  }

  private historyOf(action: Action | undefined): number {
    if (!action?.histories.length) return action?.prediction?.outcome ?? 0;
    const restores = action.effect === "push" && action.histories.length > 1;
    const records = action.histories.map(({ group, tags, stackedGroup }) => {
      const role = stackedGroup !== undefined ? SAVES_GROUP + stackedGroup : restores ? RESTORES_GROUP : NO_ROLE;
      return [role, group, ...tags.toReversed()];
    });
    return this.histories.numberOf(records);
  }
}
