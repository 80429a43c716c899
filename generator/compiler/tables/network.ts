import type { CharSet } from "../../grammar/model.js";
import * as kinds from "../../runtime/general/network.js";
import { numberOf } from "../../support/maps.js";
import { findLookaheads } from "../automata/lookahead.js";
import { refine } from "../automata/minimize.js";
import type { Network } from "../automata/network.js";
import { type CountOperation, DEAD, type Node, setsReadBy, successors } from "../automata/nfa.js";
import { partition } from "../automata/partition.js";
import { KINDS_OF_CHARACTER } from "../terms/characters.js";
import { jumpBy, pack, packAlphabet } from "./pack.js";

export interface NetworkTables {
  readonly packed: kinds.PackedNetwork;
  /** The packed number of each of the network's entries. */
  readonly entries: ReadonlyMap<number, number>;
}

const COUNT_KINDS: Record<CountOperation, number> = {
  countUp: kinds.COUNT_UP,
  clearCount: kinds.CLEAR_COUNT,
  oweTurns: kinds.OWE_TURNS,
  payTurn: kinds.PAY_TURN,
  owesNothing: kinds.OWES_NOTHING,
  open: kinds.OPEN_NUMBER,
  close: kinds.CLOSE_NUMBER,
  oweNumber: kinds.OWE_NUMBER,
  drop: kinds.DROP_NUMBER,
};

/** The runtime knows a digit's value by its column. */
const DIGITS: CharSet[] = Array.from("0123456789ABCDEFabcdef", (digit) => [[digit.charCodeAt(0), digit.charCodeAt(0)]]);

const wordOf = (node: Node): number | undefined => (node.kind === "chars" ? node.word : undefined);

const targetsOf = (node: Node): readonly number[] => [
  ...(node.kind === "call" ? [node.entry] : []),
  ...successors(node).toReversed(),
];

/** All that a node does but lead to others. */
function jobOf(node: Node): string {
  if (node.kind === "chars") return `chars ${node.isText} ${node.part} ${node.word}`;
  return node.kind === "split" || node.kind === "call" ? node.kind : Object.values({ ...node, next: 0 }).join();
}

/**
 * Numbers the nodes that an entry reaches, less splits with a single option. Nodes that go on alike get one number, which
 * nearly halves a protocol's network. The start rules stay apart, since tools know a frame's rule by its entry.
 */
function numberNodes(
  { nodes, entries }: Network,
  lookaheads: readonly kinds.Columns[],
): { numbers: ReadonlyMap<number, number>; packedId: (node: number) => number } {
  const skipSplits = (from: number): number => {
    if (!lookaheads[from] && wordOf(nodes[from]!) === undefined) return DEAD;
    let id = from;
    for (let node = nodes[id]!; node.kind === "split" && node.options.length === 1; node = nodes[id]!) {
      id = node.options[0]!;
    }
    return id;
  };
  // Depth-first numbering makes most nodes lead to the next one, and so packs alike what is built alike.
  const numberBy = (standIn: (node: number) => number): Map<number, number> => {
    const numbers = new Map([[DEAD, 0]]);
    const pending = [...entries.values()].reverse();
    for (let from = pending.pop(); from !== undefined; from = pending.pop()) {
      const id = standIn(from);
      if (numbers.has(id)) continue;
      numberOf(numbers, id);
      pending.push(...targetsOf(nodes[id]!));
    }
    return numbers;
  };

  const reached = numberBy(skipSplits);
  const indexOf = (node: number): number => reached.get(skipSplits(node))!;
  const ids = [...reached.keys()];
  const starts = new Set([...entries.values()].map(skipSplits));
  const labels = new Map<kinds.Columns, number>();
  const blocks = refine(
    ids.map((id) => targetsOf(nodes[id]!).map((target) => ({ target: indexOf(target), action: undefined }))),
    ids.map((id) => (starts.has(id) ? `${id}` : `${jobOf(nodes[id]!)} ${numberOf(labels, lookaheads[id]!)}`)),
  );
  const firstOfBlocks = new Map(ids.map((id, index) => [blocks[index]!, id] as const).reverse());
  const standIn = (node: number): number => firstOfBlocks.get(blocks[indexOf(node)]!)!;
  const numbers = numberBy(standIn);
  return { numbers, packedId: (node) => numbers.get(standIn(node))! };
}

export function packNetwork(network: Network, findsPrefixes: boolean): NetworkTables {
  const { nodes, derives } = network;
  const hasNumbers = nodes.some((node) => node.kind === "count" && node.operation === "close");
  const alphabet = partition([
    ...setsReadBy(nodes),
    ...Array.from(network.beginnings.values(), ({ firsts }) => firsts),
    ...(hasNumbers ? DIGITS : []),
    ...(derives ? KINDS_OF_CHARACTER : []),
  ]);

  const lookaheads = findLookaheads(network, alphabet, findsPrefixes);
  const { numbers, packedId } = numberNodes(network, lookaheads);
  const parts = new Map<string, number>();
  const describe = (node: Node, own: number): [kind: number, ...operands: number[]] => {
    const jumpTo = (target: number): number => jumpBy(packedId(target) - own);
    switch (node.kind) {
      case "split":
        return [kinds.SPLIT, ...node.options.map(jumpTo)];
      case "tag":
        return [kinds.TAG, jumpTo(node.next), node.tag];
      case "chars":
        if (node.word !== undefined) return [kinds.READ, 0, node.word + 2];
        return [kinds.READ, jumpTo(node.next), Number(node.isText), node.part ? numberOf(parts, node.part) + 1 : 0];
      case "call":
        return [kinds.CALL, jumpTo(node.next), packedId(node.entry), jumpTo(node.nextIfEmpty)];
      case "finish":
        return [kinds.FINISH, 0, node.bit];
      case "boundary":
        return [kinds.BOUNDARY, jumpTo(node.next), node.boundary];
      case "count":
        return [COUNT_KINDS[node.operation], jumpTo(node.next), node.operand, node.radix];
      default:
        throw new Error(`a network has no ${node.kind} node`);
    }
  };
  const entries = new Map([...network.entries.values()].map((entry) => [entry, packedId(entry)]));
  const labels = new Map<kinds.Columns, number>();
  const anyColumn = kinds.onlyColumn(alphabet.count + 1);
  const lists: number[][] = [];
  for (const [id, own] of numbers) {
    const [kind, ...operands] = describe(nodes[id]!, own);
    // Only the column for any character leads to a word, and only an error asks for that.
    const columns = id === DEAD ? 0n : lookaheads[id]! | anyColumn;
    // Operands that are 0 at the end of a node go without saying.
    const needed = operands.slice(0, operands.findLastIndex((operand) => operand !== 0) + 1);
    lists.push([kind, numberOf(labels, columns), ...needed]);
  }
  const bounds = new Set(lists.flatMap(([kind, , , bound]) => (kind === kinds.COUNT_UP ? bound! : [])));
  const partNames = parts.size > 0 && { partNames: [...parts.keys()].join(" ") };
  const packed = {
    alphabet: packAlphabet(alphabet, alphabet.count + 1),
    ...(bounds.size > 0 && { bounds: pack([[...bounds].sort((a, b) => a - b)]) }),
    labels: [...labels.keys()].map((columns) => columns.toString(16)).join(" "),
    nodes: pack(lists),
  };
  return { packed: { ...packed, ...partNames }, entries };
}
