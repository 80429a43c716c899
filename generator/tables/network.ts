import { type Dfa, plainState } from "../automata/dfa.js";
import { findLookaheads } from "../automata/lookahead.js";
import type { Network } from "../automata/network.js";
import { type CountOperation, DEAD, type Node } from "../automata/nfa.js";
import type { CharSet } from "../grammar/model.js";
import * as kinds from "../runtime/general/network.js";
import { numberOf } from "../support/maps.js";
import type { Guard } from "../terms/terms.js";
import { pack } from "./pack.js";
import { RowPacker } from "./rows.js";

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

function guardDfa(guard: Guard): Dfa {
  return guard.map(({ edges, holdsAtEnd }, state) =>
    plainState(
      edges.map((edge) => ({ ...edge, action: undefined })),
      holdsAtEnd ? { target: state, action: undefined } : undefined,
    ),
  );
}

/** Keeps the nodes that an entry reaches, less splits with a single option. */
export function packNetwork(network: Network, findsPrefixes: boolean): NetworkTables {
  const { nodes, tokens, guards } = network;
  const lookaheads = findLookaheads(network, findsPrefixes);
  const dfas = [...tokens, ...guards.map(guardDfa)];
  const hasNumbers = nodes.some((node) => node.kind === "count" && node.operation === "close");
  const packer = new RowPacker(dfas, [...lookaheads.map(({ set }) => set), ...(hasNumbers ? DIGITS : [])]);
  const rows = packer.rowsOf(dfas);
  const firstStates = [1];
  for (const dfa of dfas) firstStates.push(firstStates.at(-1)! + dfa.length);

  const numbers = new Map([[DEAD, 0]]);
  const parts = new Map<string, number>();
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
        return [kinds.SPLIT, ...node.options.map(packedId)];
      case "tag":
        return [kinds.TAG, packedId(node.next), node.tag];
      case "scan":
        return [
          kinds.SCAN,
          packedId(node.next),
          firstStates[node.token]!,
          ...(node.part ? [numberOf(parts, node.part) + 1] : []),
        ];
      case "call":
        return [kinds.CALL, packedId(node.next), packedId(node.entry), packedId(node.nextIfEmpty)];
      case "finish":
        return [kinds.FINISH, 0, node.bit];
      case "guard":
        return [kinds.GUARD, packedId(node.next), firstStates[tokens.length + node.guard]!];
      case "count":
        return [COUNT_KINDS[node.operation], packedId(node.next), node.operand, node.radix];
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
  const partNames = parts.size > 0 && { partNames: [...parts.keys()].join(" ") };
  return { packed: { ...packer.common(), rows, nodes: pack(lists), ...partNames }, entries };
}
