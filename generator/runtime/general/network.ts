import { columnOf, END } from "../alphabet.js";
import { unpack } from "../packing.js";
import { loadRows, type PackedRows, type Rows } from "../rows.js";
import type { Encoding } from "../utf8.js";

/**
 * Rules as automata that call each other. The rows hold a deterministic automaton for each regular part. A node is
 * its kind, the label whose columns can come next, and the operands that its kind lists. Node 0 is dead.
 */
export interface PackedNetwork extends PackedRows {
  readonly nodes: string;
  /** The names of the rules that scans read. */
  readonly partNames?: string;
  readonly encoding?: Encoding;
  loaded?: Network;
}

/** Operands: the options, in order of preference. */
export const SPLIT = 0;

/** Operands: the next node, and a tag. */
export const TAG = 1;

/** Reads at least one character. Operands: the next node, the state to read from, and its part's number, from 1. */
export const SCAN = 2;

/** Operands: the next node, the rule's entry, and the next node if the rule matches empty. */
export const CALL = 3;

/** The end of a rule. Operands: 0, and the rule's bit if it could contain itself over the same span. */
export const FINISH = 4;

// The other kinds read nothing, and are described in `passes`. Their first operand is the next node.
export const GUARD = 5;
export const COUNT_UP = 6;
export const CLEAR_COUNT = 7;
export const OWE_TURNS = 8;
export const PAY_TURN = 9;
export const OWES_NOTHING = 10;
export const OPEN_NUMBER = 11;
export const CLOSE_NUMBER = 12;
export const OWE_NUMBER = 13;
export const DROP_NUMBER = 14;

export interface NetworkNode {
  readonly kind: number;
  readonly next: number;
  readonly operand: number;
  readonly secondOperand: number;
  readonly options: readonly number[];
}

/** A way from a node, through splits and tags, to a node that does something. */
export interface Move {
  readonly node: number;
  readonly kind: number;
  readonly next: number;
  readonly operand: number;
  readonly secondOperand: number;
  readonly tags: readonly number[];
}

export interface Network {
  readonly packed: PackedNetwork;
  readonly rows: Rows;
  readonly nodes: readonly NetworkNode[];
  readonly asciiColumns: Uint16Array;
  /** One column past those of the rows. It stands for any character at all, where more input may follow. */
  readonly anyColumn: number;
  /** By node and column: 0 if the node cannot go on, UNLISTED, or else the index of its first move. */
  readonly firstMoves: Int32Array;
  /** Lists of moves, each in order of preference and ended by undefined. */
  readonly moves: (Move | undefined)[];
}

const UNLISTED = 1;

/** Unpacks a network on its first use. */
export function loadNetwork(packed: PackedNetwork): Network {
  const rows = loadRows(packed, 0);
  const labels = unpack(packed.labels);
  const lists = unpack(packed.nodes);
  const anyColumn = rows.width;
  const firstMoves = new Int32Array(lists.length * (anyColumn + 1));
  const nodes = lists.map(([kind = SPLIT, label = 0, ...options], node) => {
    const [, , ...columns] = labels[label]!;
    if (node) for (const column of [...columns, anyColumn]) firstMoves[node * (anyColumn + 1) + column] = UNLISTED;
    const [next = 0, operand = 0, secondOperand = 0] = options;
    return { kind, next, operand, secondOperand, options };
  });
  const asciiColumns = new Uint16Array(128).map((_, code) => columnOf(rows.alphabet, code));
  packed.loaded = { packed, rows, nodes, asciiColumns, anyColumn, firstMoves, moves: [undefined, undefined] };
  return packed.loaded;
}

export function canGoOn({ firstMoves, anyColumn }: Network, node: number, column: number): boolean {
  return firstMoves[node * (anyColumn + 1) + column] !== 0;
}

/** Whether a scan in this state could take any character. */
export function canRead({ rows: { cells, width } }: Network, state: number): boolean {
  for (let column = END + 1; column < width; column++) if (cells[state + column]) return true;
  return false;
}

/** The index of a node's first move on a column, or 0 if it has none. */
export function firstMove(network: Network, node: number, column: number): number {
  const index = network.firstMoves[node * (network.anyColumn + 1) + column]!;
  return index === UNLISTED ? listMoves(network, node, column) : index;
}

/** Lists a node's moves the first time that it meets a column. Of two ways to one node, the first counts. */
function listMoves(network: Network, from: number, column: number): number {
  const { nodes, moves } = network;
  const first = moves.length;
  const seen = new Set<number>();
  const pending: [number, readonly number[]][] = [[from, []]];
  for (let way = pending.pop(); way; way = pending.pop()) {
    const [node, tags] = way;
    if (seen.has(node) || !canGoOn(network, node, column)) continue;
    seen.add(node);
    const { kind, next, operand, secondOperand, options } = nodes[node]!;
    if (kind === SPLIT) for (const option of [...options].reverse()) pending.push([option, tags]);
    else if (kind === TAG) pending.push([next, [...tags, operand]]);
    else moves.push({ node, kind, next, operand, secondOperand, tags });
  }
  moves.push(undefined);
  network.firstMoves[from * (network.anyColumn + 1) + column] = first;
  return first;
}
