import { type Alphabet, columnOf, END } from "../alphabet.js";
import { distanceOf, unpack, unpackList } from "../packing.js";
import { BLANK, kindOfCharacter } from "../preference.js";
import type { Encoding } from "../utf8.js";

/**
 * Rules as automata that call each other.
 *
 * - `alphabet`: its `starts`, its `columns`, and the number of columns.
 * - `bounds`: the most turns of each counted repeat, least first.
 * - `labels`: sets of columns, each as a number in hexadecimal.
 * - `nodes`: for each, its kind, the label whose columns can come next, and the operands that its kind lists. Node 0 is dead.
 *   The next node and the options are jumps: see `distanceOf`.
 */
export interface PackedNetwork {
  readonly alphabet: string;
  readonly bounds?: string;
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
  /** Those that can come next. */
  readonly columns: Columns;
  readonly next: number;
  readonly operand: number;
  readonly secondOperand: number;
  readonly options: readonly number[];
}

const NO_OPTIONS: readonly number[] = [];

/** A way from a node, through splits and tags, to a node that does something. */
export interface Move extends NetworkNode {
  readonly node: number;
  readonly tags: readonly number[];
}

export interface Network {
  readonly packed: PackedNetwork;
  readonly alphabet: Alphabet;
  readonly labels: readonly string[];
  /** An input meets few of a protocol's nodes, so each stays packed until `nodeAt` is asked for it. */
  readonly nodes: (NetworkNode | string)[];
  readonly bounds: readonly number[];
  readonly asciiColumns: Uint16Array;
  /** By column, its first character and the kind of that. */
  readonly codes: readonly number[];
  readonly kinds: readonly number[];
  /** By kind of character. */
  readonly columnsOfKinds: readonly Columns[];
  /** One column past those of the alphabet. It stands for any character at all, where more input may follow. */
  readonly anyColumn: number;
  /** By node and column, the index of its first move, or 0 until they are listed. */
  readonly firstMoves: Int32Array;
  /** Lists of moves, each in the order of the grammar and ended by undefined. */
  readonly moves: (Move | undefined)[];
  /** By the index of a first move, the columns that have the same list. */
  readonly sameMoves: Map<number, Columns>;
}

/** Readies a network on its first use. */
export function loadNetwork(packed: PackedNetwork): Network {
  const [starts, columns, [anyColumn]] = unpack(packed.alphabet) as [number[], number[], [number]];
  const alphabet = { starts, columns };
  const nodes = packed.nodes.split(" ");
  const codes = Array.from({ length: anyColumn }, (_, column) => starts[columns.indexOf(column)] ?? 0);
  const kinds = codes.map((code, column) => (column === END ? BLANK : kindOfCharacter(code)));
  const columnsOfKinds: Columns[] = [];
  kinds.forEach((kind, column) => {
    columnsOfKinds[kind] = (columnsOfKinds[kind] ?? 0n) | onlyColumn(column);
  });
  packed.loaded = {
    packed,
    alphabet,
    labels: packed.labels.split(" "),
    nodes,
    bounds: unpackList(packed.bounds ?? ""),
    asciiColumns: new Uint16Array(128).map((_, code) => columnOf(alphabet, code)),
    codes,
    kinds,
    columnsOfKinds,
    anyColumn,
    firstMoves: new Int32Array(nodes.length * (anyColumn + 1)),
    moves: [undefined],
    sameMoves: new Map(),
  };
  return packed.loaded;
}

export function nodeAt(network: Network, index: number): NetworkNode {
  const node = network.nodes[index]!;
  return typeof node === "string" ? unpackNode(network, index, unpackList(node)) : node;
}

function unpackNode({ nodes, labels }: Network, index: number, list: readonly number[]): NetworkNode {
  const kind = list[0]!;
  nodes[index] = {
    kind,
    columns: BigInt(`0x${labels[list[1]!]}`),
    next: list[2] ? index + distanceOf(list[2]) : 0,
    operand: list[3] ?? 0,
    secondOperand: kind === CALL ? index + distanceOf(list[4]!) : (list[4] ?? 0),
    options: kind === SPLIT ? list.slice(2).map((jump) => index + distanceOf(jump)) : NO_OPTIONS,
  };
  return nodes[index];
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
  const { moves } = network;
  const first = moves.length;
  const wanted = onlyColumn(column);
  let same: Columns = -1n;
  const seen = new Set<number>();
  const pending: { node: number; tags: readonly number[] }[] = [{ node: from, tags: [] }];
  for (let way = pending.pop(); way; way = pending.pop()) {
    const { node, tags } = way;
    if (seen.has(node)) continue;
    seen.add(node);
    const { kind, columns, next, operand, secondOperand, options } = nodeAt(network, node);
    same &= columns & wanted ? columns : ~columns;
    if (!(columns & wanted)) continue;
    if (kind === TAG) pending.push({ node: next, tags: [...tags, operand] });
    else if (kind !== SPLIT) moves.push({ kind, columns, next, operand, secondOperand, options, node, tags });
    for (let index = options.length - 1; index >= 0; index--) pending.push({ node: options[index]!, tags });
  }
  moves.push(undefined);
  network.sameMoves.set(first, same);
  network.firstMoves[from * (network.anyColumn + 1) + column] = first;
  return first;
}
