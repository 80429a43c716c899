import type { CharSet } from "../../grammar/model.js";
import { END } from "../../runtime/alphabet.js";
import * as kinds from "../../runtime/general/network.js";
import { numberOf, obtain } from "../../support/maps.js";
import { findLookaheads, type Lookahead, successors } from "../automata/lookahead.js";
import type { Network } from "../automata/network.js";
import { type CountOperation, DEAD, type Node } from "../automata/nfa.js";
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

/** Keeps the nodes that an entry reaches, less splits with a single option. */
export function packNetwork(network: Network, findsPrefixes: boolean): NetworkTables {
  const { nodes, derives } = network;
  const lookaheads = findLookaheads(network, findsPrefixes);
  const hasNumbers = nodes.some((node) => node.kind === "count" && node.operation === "close");
  const alphabet = partition([
    ...lookaheads.map(({ set }) => set),
    ...(hasNumbers ? DIGITS : []),
    ...(derives ? KINDS_OF_CHARACTER : []),
  ]);

  const parts = new Map<string, number>();
  const skipSplits = (from: number): number => {
    const { set, allowsEnd } = lookaheads[from]!;
    if (!set.length && !allowsEnd && wordOf(nodes[from]!) === undefined) return DEAD;
    let id = from;
    for (let node = nodes[id]!; node.kind === "split" && node.options.length === 1; node = nodes[id]!) {
      id = node.options[0]!;
    }
    return id;
  };
  // Depth-first numbering makes most nodes lead to the next one, and so packs alike what is built alike.
  const numbers = new Map([[DEAD, 0]]);
  const pending = [...network.entries.values()].reverse();
  for (let from = pending.pop(); from !== undefined; from = pending.pop()) {
    const id = skipSplits(from);
    if (numbers.has(id)) continue;
    numberOf(numbers, id);
    const node = nodes[id]!;
    pending.push(...(node.kind === "call" ? [node.entry] : []), ...successors(node).toReversed());
  }
  const packedId = (from: number): number => numbers.get(skipSplits(from))!;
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
  const known = new Map<Lookahead, kinds.Columns>();
  const columnsOf = (lookahead: Lookahead): kinds.Columns =>
    obtain(known, lookahead, () => {
      const columns = [
        ...(lookahead.allowsEnd ? [END] : []),
        ...alphabet.classesOf(lookahead.set).map((index) => index + 1),
      ];
      return columns.reduce((all, column) => all | anyColumn | kinds.onlyColumn(column), 0n);
    });
  const lists: number[][] = [];
  for (const [id, own] of numbers) {
    const [kind, ...operands] = describe(nodes[id]!, own);
    // Only the column for any character leads to a word, and only an error asks for that.
    const columns = wordOf(nodes[id]!) === undefined ? columnsOf(lookaheads[id]!) : anyColumn;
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
