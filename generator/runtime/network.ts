import { unpack } from "./packing.js";
import { type Automaton, loadTable, type Table } from "./table.js";

/**
 * Rules as automata that call each other, packed. The rows hold a deterministic automaton for each regular part.
 * A node is its kind, the label whose columns can come next, and the operands that its kind lists. Node 0 is dead.
 */
export interface Network extends Automaton {
  readonly nodes: string;
  graph?: Graph;
}

/** Operands: the options, in order of preference. */
export const SPLIT = 0;

/** Operands: the next node, and a tag. */
export const TAG = 1;

/** Operands: the next node, and the state whose automaton reads at least one character first. */
export const SCAN = 2;

/** Operands: the next node, the rule's entry, and the next node if the rule matches empty. */
export const CALL = 3;

/** The end of a rule. Operands: 0, and the rule's bit if it could contain itself over the same span. */
export const FINISH = 4;

/** Counts one more repeat. Operands: the next node, and the count at which it refuses. */
export const MORE = 5;

/** Ends a counted repeat. Operands: the next node, and the least count that it accepts. */
export const DONE = 6;

/** A way from a node, through splits and tags, to a node that does something. */
export interface Move {
  readonly node: number;
  readonly kind: number;
  readonly next: number;
  readonly operand: number;
  readonly nextIfEmpty: number;
  readonly tags: readonly number[];
}

export interface Graph {
  readonly table: Table;
  readonly nodes: readonly number[][];
  /** The table's columns and one more, which stands for any character at all. */
  readonly width: number;
  /** By node and column: 0 if the node cannot go on, 1 if its moves are not yet listed, or else its first move. */
  readonly firstMoves: Int32Array;
  /** Each list is in order of preference, and ends with undefined. The first two are for a paused scan. */
  readonly moves: (Move | undefined)[];
  /** By entry node: its frame, and when that was opened. */
  readonly frames: Float64Array;
}

export function loadGraph(network: Network): Graph {
  const table = loadTable(network);
  const labels = unpack(network.labels);
  const nodes = unpack(network.nodes);
  const width = table.width + 1;
  const firstMoves = new Int32Array(nodes.length * width);
  for (let node = 1; node < nodes.length; node++) {
    const label = labels[nodes[node]![1]!]!;
    for (let column = 1; column < label.length; column++) firstMoves[node * width + label[column]!] = 1;
    firstMoves[node * width + table.width] = 1;
  }
  const frames = new Float64Array(nodes.length * 2);
  network.graph = { table, nodes, width, firstMoves, moves: [undefined, undefined], frames };
  return network.graph;
}

/** The index of a node's first move on a column, or 0 if it has none. */
export function firstMove(graph: Graph, node: number, column: number): number {
  const index = graph.firstMoves[node * graph.width + column]!;
  return index === 1 ? listMoves(graph, node, column) : index;
}

/** Lists a node's moves the first time that it meets a column. Of two ways to one node, the first counts. */
function listMoves({ nodes, width, firstMoves, moves }: Graph, from: number, column: number): number {
  const first = moves.length;
  const seen = new Set<number>();
  const pending: [number, readonly number[]][] = [[from, []]];
  for (let way = pending.pop(); way; way = pending.pop()) {
    const [node, tags] = way;
    if (seen.has(node) || !firstMoves[node * width + column]) continue;
    seen.add(node);
    const [kind, , ...operands] = nodes[node] as [number, number, ...number[]];
    const [next = 0, operand = 0, nextIfEmpty = 0] = operands;
    if (kind === SPLIT) for (const option of operands.reverse()) pending.push([option, tags]);
    else if (kind === TAG) pending.push([next, [...tags, operand]]);
    else moves.push({ node, kind, next, operand, nextIfEmpty, tags });
  }
  moves.push(undefined);
  firstMoves[from * width + column] = first;
  return first;
}
