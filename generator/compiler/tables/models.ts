// Most rows of a large table are nearly the same as an earlier one: within a keyword, all letters but one lead to the
// state for any other word. Such a row names the earlier one as its model, as the default states of lex do.

import { obtain } from "../../support/maps.js";
import { sum } from "../terms/measure.js";

/** What some columns of a row do. */
export interface Move {
  readonly target: number;
  readonly effect: number;
  readonly history: number;
  readonly columns: readonly number[];
}

interface Model {
  readonly state: number;
  readonly byColumn: ReadonlyMap<number, Move>;
}

/** Narrower rows are left whole. They are quick to unpack, and where a part such as IPv6 comes twice, they compress as one. */
const FEWEST_COLUMNS_SAVED = 16;

/** The first rows with a move serve the later ones about as well as the best would, and keep the search linear. */
const MOST_MODELS_TRIED = 4;

const keyOf = ({ target, effect, history }: Move): string => `${target} ${effect} ${history}`;

const isSameStep = (a: Move, b: Move | undefined): boolean =>
  a.target === b?.target && a.effect === b.effect && a.history === b.history;

const widthOf = (moves: readonly Move[]): number => sum(moves.map(({ columns }) => columns.length));

export class ModelRows {
  private readonly byWidestMove = new Map<string, Model[]>();

  /** The best model for a state's row, or 0, and the moves that it leaves to be listed. */
  abridge(moves: readonly Move[], state: number): { model: number; moves: readonly Move[] } {
    let best = { model: 0, moves };
    let mostColumns = widthOf(moves) - FEWEST_COLUMNS_SAVED;
    if (mostColumns < 0) return best;
    const widest = moves.reduce((one, other) => (other.columns.length > one.columns.length ? other : one));
    const models = obtain(this.byWidestMove, keyOf(widest), () => []);
    const byColumn = new Map(moves.flatMap((move) => move.columns.map((column) => [column, move])));
    for (const model of models) {
      // A row can change a move of its model, but not take it away.
      if (![...model.byColumn.keys()].every((column) => byColumn.has(column))) continue;
      const others = moves
        .map((move) => ({
          ...move,
          columns: move.columns.filter((column) => !isSameStep(move, model.byColumn.get(column))),
        }))
        .filter(({ columns }) => columns.length);
      if (widthOf(others) > mostColumns) continue;
      best = { model: model.state, moves: others };
      mostColumns = widthOf(others) - 1;
    }
    if (models.length < MOST_MODELS_TRIED) models.push({ state, byColumn });
    return best;
  }
}
