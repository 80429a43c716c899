import { ListMap } from "../../support/list-map.js";
import { agreeOn, append, numberOf } from "../../support/maps.js";
import type { Subsets } from "./determinize.js";
import type { Action, Dfa, Step } from "./dfa.js";

/**
 * States that differ only in their words stay apart if that adds no more than a tenth, and a few for a small table, and
 * keeps within `mostStates`, so that words never cost a rule its table. Otherwise a state has the words of all that it stands for.
 * Each of them can still go on to a match.
 */
const GROWTH_FOR_WORDS = 1.1;
const STATES_FOR_WORDS = 32;

/** Merges the states that no input tells apart, by verdict or by actions, or with `keepsParts` by the part that they are in. */
export function minimize({ alphabet, rows, parts, words }: Subsets, keepsParts = false, mostStates = Infinity): Dfa {
  let blocks = refine(rows, keepsParts ? parts : []);
  const blockWords = (): Map<number, (readonly number[])[]> => {
    const lists = new Map<number, (readonly number[])[]>();
    if (words?.size) for (const [state, block] of blocks.entries()) append(lists, block, words.get(state) ?? []);
    return lists;
  };
  if ([...blockWords().values()].some((lists) => new Set(lists.map(String)).size > 1)) {
    const finer = refine(
      rows,
      rows.map((_, state) => words!.get(state)?.join()),
    );
    const allowed = Math.min(new Set(blocks).size * GROWTH_FOR_WORDS + STATES_FOR_WORDS, mostStates);
    if (new Set(finer).size <= allowed) blocks = finer;
  }
  const wordLists = blockWords();
  const blockParts = new Map<number, string | undefined>();
  for (const [state, block] of blocks.entries()) agreeOn(blockParts, block, parts[state]);

  // Depth-first numbering keeps most targets near their source, which makes the packed table small.
  const numbers = new Map<number, number>();
  const order: number[] = [];
  const pending = [0];
  for (let state = pending.pop(); state !== undefined; state = pending.pop()) {
    if (numbers.has(blocks[state]!)) continue;
    numbers.set(blocks[state]!, order.push(state) - 1);
    const row = rows[state]!;
    for (let column = row.length - 1; column >= 0; column--) {
      if (row[column] && row[column] !== row[column + 1]) pending.push(row[column]!.target);
    }
  }

  const renumber = (step: Step | undefined): Step | undefined =>
    step && { target: numbers.get(blocks[step.target]!)!, action: step.action };
  return order.map((state) => {
    const row = rows[state]!;
    const edges: (Step & { classes: number[] })[] = [];
    const edgeFor = ({ target, action }: Step): (typeof edges)[number] =>
      edges.find((edge) => edge.target === target && edge.action === action) ??
      edges[edges.push({ target, action, classes: [] }) - 1]!;
    for (let column = 0, edge = edges[0]; column < alphabet.count; column++) {
      const step = row[1 + column];
      if (!step) continue;
      if (!edge || step !== row[column]) edge = edgeFor(renumber(step)!);
      edge.classes.push(column);
    }
    const [ifZero, ifMore, ...resumes] = Array.from(row.slice(1 + alphabet.count), renumber);
    return {
      edges: edges.map(({ target, action, classes }) => ({ set: alphabet.setOf(classes), target, action })),
      end: renumber(row[0]),
      byCount: ifZero && ifMore && { ifZero, ifMore },
      resumes,
      part: blockParts.get(blocks[state]!),
      ...(words?.size && { words: [...new Set(wordLists.get(blocks[state]!)!.flat())].sort((a, b) => a - b) }),
    };
  });
}

/** Columns side by side that have one step. */
interface Span {
  readonly start: number;
  end: number;
  readonly target: number;
  readonly action: number;
}

/** The same for rows that lead to the same blocks by the same actions, however their spans are cut. */
function describeRow(spans: readonly Span[], blocks: Int32Array): number[] {
  const numbers: number[] = [];
  let last: Span | undefined;
  for (const span of spans) {
    const block = blocks[span.target]!;
    if (last?.end === span.start && last.action === span.action && blocks[last.target] === block) numbers.pop();
    else numbers.push(span.start, block, span.action);
    numbers.push(span.end);
    last = span;
  }
  return numbers;
}

/** Splits blocks of states until they are stable. Only states with a successor that moved are looked at again. */
export function refine(rows: Subsets["rows"], parts: Subsets["parts"]): Int32Array {
  const sources = rows.map((): number[] => []);
  const actions = new Map<Action | undefined, number>();
  const spans = rows.map((row, state) => {
    const found: Span[] = [];
    for (let column = 0; column < row.length; column++) {
      const step = row[column];
      if (!step) continue;
      if (step === row[column - 1]) found.at(-1)!.end++;
      else found.push({ start: column, end: column + 1, target: step.target, action: numberOf(actions, step.action) });
    }
    for (const { target } of found) if (sources[target]!.at(-1) !== state) sources[target]!.push(state);
    return found;
  });

  const blocks = new Int32Array(rows.length);
  const sizes = [rows.length];
  const partNumbers = new Map<string | undefined, number>();

  for (let stale = new Set(rows.keys()); stale.size; ) {
    const pieces: number[][] = [];
    const byKey = new ListMap<number[]>();
    for (const state of stale) {
      const key = describeRow(spans[state]!, blocks);
      key.push(blocks[state]!, numberOf(partNumbers, parts[state]));
      byKey.obtain(key, () => pieces[pieces.push([]) - 1]!).push(state);
    }
    stale = new Set();
    // Smallest first: if a block is all stale, its largest piece is the one that stays.
    for (const piece of pieces.sort((a, b) => a.length - b.length)) {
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
