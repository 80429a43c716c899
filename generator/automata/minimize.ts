import { agreeOn, append, numberOf } from "../support/maps.js";
import type { Subsets } from "./determinize.js";
import type { Action, Dfa, Step } from "./dfa.js";

/** Merges the states that no input tells apart, by verdict or by actions. */
export function minimize({ alphabet, rows, parts }: Subsets): Dfa {
  const blocks = refine(rows);
  const blockParts = new Map<number, string | undefined>();
  for (const [state, block] of blocks.entries()) agreeOn(blockParts, block, parts[state]);

  // Depth-first numbering keeps most targets near their source, which makes the packed table small.
  const numbers = new Map<number, number>();
  const order: number[] = [];
  const pending = [0];
  for (let state = pending.pop(); state !== undefined; state = pending.pop()) {
    if (numbers.has(blocks[state]!)) continue;
    numbers.set(blocks[state]!, order.push(state) - 1);
    for (const step of rows[state]!.toReversed()) if (step) pending.push(step.target);
  }

  const renumber = (step: Step | undefined): Step | undefined =>
    step && { target: numbers.get(blocks[step.target]!)!, action: step.action };
  return order.map((state) => {
    const row = rows[state]!;
    const edges: (Step & { classes: number[] })[] = [];
    for (let column = 0; column < alphabet.count; column++) {
      const step = renumber(row[1 + column]);
      if (!step) continue;
      const edge = edges.find(({ target, action }) => target === step.target && action === step.action);
      if (edge) edge.classes.push(column);
      else edges.push({ ...step, classes: [column] });
    }
    const [ifZero, ifMore, ...resumes] = Array.from(row.slice(1 + alphabet.count), renumber);
    return {
      edges: edges.map(({ target, action, classes }) => ({ set: alphabet.setOf(classes), target, action })),
      end: renumber(row[0]),
      byCount: ifZero && ifMore && { ifZero, ifMore },
      resumes,
      part: blockParts.get(blocks[state]!),
    };
  });
}

/** Splits blocks of states until they are stable. Only states with a successor that moved are looked at again. */
function refine(rows: Subsets["rows"]): Int32Array {
  const sources = rows.map(() => new Set<number>());
  for (const [state, row] of rows.entries()) for (const step of row) if (step) sources[step.target]!.add(state);
  const actions = new Map<Action | undefined, number>();

  const blocks = new Int32Array(rows.length);
  const sizes = [rows.length];

  for (let stale = new Set(rows.keys()); stale.size; ) {
    const pieces = new Map<string, number[]>();
    const describe = (step: Step | undefined) =>
      step && blocks[step.target]! + rows.length * numberOf(actions, step.action);
    for (const state of stale) append(pieces, `${blocks[state]} ${rows[state]!.map(describe)}`, state);
    stale = new Set();
    // Smallest first: if a block is all stale, its largest piece is the one that stays.
    for (const piece of [...pieces.values()].sort((a, b) => a.length - b.length)) {
      const block = blocks[piece[0]!]!;
      if (sizes[block] === piece.length) continue;
      sizes[block]! -= piece.length;
      for (const state of piece) {
        blocks[state] = sizes.length;
        for (const source of sources[state]!) stale.add(source);
      }
      sizes.push(piece.length);
    }
  }
  return blocks;
}
