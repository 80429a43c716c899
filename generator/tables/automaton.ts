import type { Action, Dfa, Step } from "../automata/dfa.js";
import { type Partition, partition } from "../automata/partition.js";
import type { CharSet } from "../grammar/model.js";
import { END } from "../runtime/alphabet.js";
import { type Automaton, POP, PUSH, RESUME } from "../runtime/table.js";
import { Dictionary, pack } from "./pack.js";

/**
 * Packs automata over one alphabet and one list of labels, so that a part which several have in common (the IPv6
 * address in each form of URI) packs to the same text and compresses to almost nothing.
 * The columns are END, each class, then each way to resume.
 */
export class AutomatonPacker {
  private readonly alphabet: Partition;
  private readonly exits: number;
  private readonly labels = new Dictionary();
  private readonly actions = new Dictionary();

  constructor(dfas: readonly Dfa[], otherSets: readonly CharSet[] = []) {
    const states = dfas.flat();
    this.alphabet = partition([...states.flatMap(({ edges }) => edges.map(({ set }) => set)), ...otherSets]);
    this.exits = states.reduce((most, { resumes }) => Math.max(most, resumes.length), 0);
    this.actions.indexOf([]);
  }

  /** The rows of some automata, one after another. */
  rowsOf(dfas: readonly Dfa[]): string {
    const rows: number[][] = [];
    const lastTargets = new Map<number, number>();
    for (const dfa of dfas) {
      const base = rows.length;
      for (const [state, { edges, end, resumes }] of dfa.entries()) {
        const entry = (step: Step | undefined, columns: readonly number[]): number[] => {
          if (!step) return [];
          const label = this.labels.indexOf([this.actionOf(step.action), ...columns]);
          const distance = step.target - state;
          const isRepeat = distance !== 0 && distance !== 1 && lastTargets.get(label) === base + step.target;
          lastTargets.set(label, base + step.target);
          return [label, isRepeat ? 0 : distance < 0 ? -2 * distance : 2 * distance + 1];
        };
        const entries = [
          entry(end, [END]),
          ...edges.map((edge) => entry(edge, this.columnsOf(edge.set))),
          ...resumes.map((step, exit) => entry(step, [this.exitColumn(exit)])),
        ];
        const present = entries.filter((pair) => pair.length);
        rows.push(present.sort(([a], [b]) => a! - b!).flat());
      }
    }
    return pack(rows);
  }

  labelOf(set: CharSet, allowsEnd: boolean): number {
    return this.labels.indexOf([0, ...(allowsEnd ? [END] : []), ...this.columnsOf(set)]);
  }

  /** What all the rows so far refer to. */
  common(): Omit<Automaton, "rows"> {
    const { starts, classes } = this.alphabet;
    return {
      alphabet: pack([starts, classes.map((index) => index + 1), [this.exitColumn(this.exits)]]),
      labels: pack(this.labels.lists),
      ...(this.actions.lists.length > 1 && { actions: pack(this.actions.lists) }),
    };
  }

  private columnsOf(set: CharSet): number[] {
    return this.alphabet.classesOf(set).map((index) => index + 1);
  }

  private exitColumn(exit: number): number {
    return 1 + this.alphabet.count + exit;
  }

  private actionOf(action: Action | undefined): number {
    if (!action) return 0;
    const kind = { move: 0, push: PUSH, resume: RESUME, pop: POP + this.exitColumn(action.exit) }[action.kind];
    return this.actions.indexOf([kind, ...action.histories.flatMap((history) => [history.length, ...history])]);
  }
}
