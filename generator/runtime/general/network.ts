import { type Alphabet, columnOf, END } from "../alphabet.js";
import { distanceOf, unpack } from "../packing.js";
import { BLANK, kindOfCharacter } from "../preference.js";
import type { Encoding } from "../utf8.js";

/**
 * Rules as automata that call each other.
 *
 * - `alphabet`: its `starts`, its `columns`, and the number of columns.
 * - `labels`: lists of columns.
 * - `nodes`: for each, its kind, the label whose columns can come next, and the operands that its kind lists. Node 0 is dead.
 *   The next node and the options are jumps: see `distanceOf`.
 */
export interface PackedNetwork {
  readonly alphabet: string;
  readonly labels: string;
  readonly nodes: string;
  /** The names of the rules that characters are read in. */
  readonly partNames?: string;
  readonly encoding?: Encoding;
  loaded?: Network;
}

/** Operands: the options, in the order of the grammar. */
export const SPLIT = 0;

/** Operands: the next node, and a tag. */
export const TAG = 1;

/** Reads a character of its label. Operands: the next node, 1 if that is text, and its part's number, from 1. */
export const READ = 2;

/** Operands: the next node, the rule's entry, and the next node if the rule matches empty. */
export const CALL = 3;

/** The end of a rule. Operands: 0, and the rule's bit if it could contain itself over the same span. */
export const FINISH = 4;

/** Operands: the next node, and what `afterBoundary` takes. */
export const BOUNDARY = 5;

// The other kinds are described in `passes`. Their first operand is the next node.
export const COUNT_UP = 6;
export const CLEAR_COUNT = 7;
export const OWE_TURNS = 8;
export const PAY_TURN = 9;
export const OWES_NOTHING = 10;
export const OPEN_NUMBER = 11;
export const CLOSE_NUMBER = 12;
export const OWE_NUMBER = 13;
export const DROP_NUMBER = 14;

/** A set of columns, with a bit for each. */
export type Columns = bigint;

export const onlyColumn = (column: number): Columns => 1n << BigInt(column);

export interface NetworkNode {
  readonly kind: number;
  readonly label: number;
  readonly next: number;
  readonly operand: number;
  readonly secondOperand: number;
  readonly options: readonly number[];
}

/** A way from a node, through splits and tags, to a node that does something. */
export interface Move extends NetworkNode {
  readonly node: number;
  readonly tags: readonly number[];
}

export interface Network {
  readonly packed: PackedNetwork;
  readonly alphabet: Alphabet;
  readonly labels: readonly Columns[];
  readonly nodes: readonly NetworkNode[];
  /** The most turns of each counted repeat, least first. */
  readonly bounds: readonly number[];
  readonly asciiColumns: Uint16Array;
  /** By column, its first character and the kind of that. */
  readonly codes: readonly number[];
  readonly kinds: readonly number[];
  /** One column past those of the alphabet. It stands for any character at all, where more input may follow. */
  readonly anyColumn: number;
  /** By node and column, the index of its first move, or 0 until they are listed. */
  readonly firstMoves: Int32Array;
  /** Lists of moves, each in the order of the grammar and ended by undefined. */
  readonly moves: (Move | undefined)[];
  /** By the index of a first move, the columns that have the same list. */
  readonly sameMoves: Map<number, Columns>;
}

/** Unpacks a network on its first use. */
export function loadNetwork(packed: PackedNetwork): Network {
  const [starts, columns, [anyColumn]] = unpack(packed.alphabet) as [number[], number[], [number]];
  const alphabet = { starts, columns };
  const labels = unpack(packed.labels).map((label) =>
    label.reduce((all, column) => all | onlyColumn(column), label.length ? onlyColumn(anyColumn) : 0n),
  );
  const nodes = unpack(packed.nodes).map((list, node) => ({
    kind: list[0]!,
    label: list[1]!,
    next: list[2] ? node + distanceOf(list[2]) : 0,
    operand: list[3] ?? 0,
    secondOperand: list[0] === CALL ? node + distanceOf(list[4]!) : (list[4] ?? 0),
    options: list[0] === SPLIT ? list.slice(2).map((jump) => node + distanceOf(jump)) : [],
  }));
  const bounds = nodes.filter(({ kind }) => kind === COUNT_UP).map(({ operand }) => operand);
  const codes = Array.from({ length: anyColumn }, (_, column) => starts[columns.indexOf(column)] ?? 0);
  packed.loaded = {
    packed,
    alphabet,
    labels,
    nodes,
    bounds: [...new Set(bounds)].sort((a, b) => a - b),
    asciiColumns: new Uint16Array(128).map((_, code) => columnOf(alphabet, code)),
    codes,
    kinds: codes.map((code, column) => (column === END ? BLANK : kindOfCharacter(code))),
    anyColumn,
    firstMoves: new Int32Array(nodes.length * (anyColumn + 1)),
    moves: [undefined],
    sameMoves: new Map(),
  };
  return packed.loaded;
}

/** The index of a node's first move on a column. */
export function firstMove(network: Network, node: number, column: number): number {
  return network.firstMoves[node * (network.anyColumn + 1) + column] || listMoves(network, node, column);
}

export function canGoOn(network: Network, node: number, column: number): boolean {
  return network.moves[firstMove(network, node, column)] !== undefined;
}

/** Lists a node's moves the first time that it meets a column. Of two ways to one node, the first counts. */
function listMoves(network: Network, from: number, column: number): number {
  const { nodes, moves, labels } = network;
  const first = moves.length;
  const wanted = onlyColumn(column);
  let same: Columns = -1n;
  const seen = new Set<number>();
  const pending: { node: number; tags: readonly number[] }[] = [{ node: from, tags: [] }];
  for (let way = pending.pop(); way; way = pending.pop()) {
    const { node, tags } = way;
    if (seen.has(node)) continue;
    seen.add(node);
    const { kind, label, next, operand, secondOperand, options } = nodes[node]!;
    const allowed = labels[label]!;
    same &= allowed & wanted ? allowed : ~allowed;
    if (!(allowed & wanted)) continue;
    if (kind === TAG) pending.push({ node: next, tags: [...tags, operand] });
    else if (kind !== SPLIT) moves.push({ kind, label, next, operand, secondOperand, options, node, tags });
    for (let index = options.length - 1; index >= 0; index--) pending.push({ node: options[index]!, tags });
  }
  moves.push(undefined);
  network.sameMoves.set(first, same);
  network.firstMoves[from * (network.anyColumn + 1) + column] = first;
  return first;
}
