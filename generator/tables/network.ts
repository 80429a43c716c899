import { findLookaheads } from "../automata/lookahead.js";
import type { Network } from "../automata/network.js";
import { DEAD, type Node } from "../automata/nfa.js";
import { CALL, DONE, FINISH, MORE, type Network as PackedNetwork, SCAN, SPLIT, TAG } from "../runtime/network.js";
import { numberOf } from "../support/maps.js";
import { AutomatonPacker } from "./automaton.js";
import { pack } from "./pack.js";

export interface NetworkTables {
  readonly packed: PackedNetwork;
  /** The packed number of each of the network's entries. */
  readonly entries: ReadonlyMap<number, number>;
}

/** Keeps the nodes that an entry reaches, less splits with a single option. */
export function packNetwork(network: Network): NetworkTables {
  const { nodes, tokens } = network;
  const lookaheads = findLookaheads(network);
  const packer = new AutomatonPacker(
    tokens,
    lookaheads.map(({ set }) => set),
  );
  const rows = packer.rowsOf(tokens);
  const starts = [1];
  for (const token of tokens) starts.push(starts.at(-1)! + token.length);
  const numbers = new Map([[DEAD, 0]]);
  const packedId = (from: number): number => {
    const { set, allowsEnd } = lookaheads[from]!;
    if (!set.length && !allowsEnd) return DEAD;
    let id = from;
    for (let node = nodes[id]!; node.kind === "split" && node.options.length === 1; node = nodes[id]!) {
      id = node.options[0]!;
    }
    return numberOf(numbers, id);
  };
  const describe = (node: Node): [kind: number, ...operands: number[]] => {
    switch (node.kind) {
      case "split":
        return [SPLIT, ...node.options.map(packedId)];
      case "tag":
        return [TAG, packedId(node.next), node.tag];
      case "scan":
        return [SCAN, packedId(node.next), starts[node.token]!];
      case "call":
        return [CALL, packedId(node.next), packedId(node.entry), packedId(node.nextIfEmpty)];
      case "finish":
        return [FINISH, 0, node.bit];
      case "more":
      case "done":
        return [node.kind === "more" ? MORE : DONE, packedId(node.next), node.count];
      default:
        throw new Error(`a network has no ${node.kind} node`);
    }
  };
  const entries = new Map([...network.entries.values()].map((entry) => [entry, packedId(entry)]));
  const lists: number[][] = [];
  for (const id of numbers.keys()) {
    const [kind, ...operands] = describe(nodes[id]!);
    lists.push([kind, packer.labelOf(lookaheads[id]!.set, lookaheads[id]!.allowsEnd), ...operands]);
  }
  return { packed: { ...packer.common(), rows, nodes: pack(lists) }, entries };
}
