import { ALL_CHARACTERS } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import type { Network } from "./network.js";
import { type Node, setsReadBy } from "./nfa.js";
import { partition } from "./partition.js";

export interface Lookahead {
  readonly set: CharSet;
  readonly allowsEnd: boolean;
}

/** Sets of classes, as bits. Above the classes is one bit for the end: of the input, or in `first` of the frame. */
type Bits = bigint;

/** The nodes that can follow this one in its frame. */
export function successors(node: Node): readonly number[] {
  if (node.kind === "split") return node.options;
  if (node.kind === "call") return [node.next, node.nextIfEmpty];
  return "next" in node ? [node.next] : [];
}

/** For each node, what can come next in the input when an item is there. It may allow too much, never too little. */
export function findLookaheads({ nodes, entries }: Network, findsPrefixes: boolean): Lookahead[] {
  const alphabet = partition([ALL_CHARACTERS, ...setsReadBy(nodes)]);
  const end: Bits = 1n << BigInt(alphabet.count);
  const bitsOf = (sets: readonly CharSet[]): Bits =>
    sets.flatMap(alphabet.classesOf).reduce((bits, index) => bits | (1n << BigInt(index)), 0n);
  const allClasses = bitsOf([ALL_CHARACTERS]);
  const replaceEnd = (bits: Bits, after: Bits): Bits => (bits & end ? (bits ^ end) | after : bits);

  const users = nodes.map((): number[] => []);
  for (const [id, node] of nodes.entries()) {
    for (const used of node.kind === "call" ? [node.entry, node.nextIfEmpty] : successors(node)) users[used]!.push(id);
  }
  const first = nodes.map((): Bits => 0n);
  const stale = new Set(nodes.keys());
  for (const id of stale) {
    stale.delete(id);
    const node = nodes[id]!;
    let bits: Bits;
    if (node.kind === "chars") bits = bitsOf([node.set]);
    else if (node.kind === "call") bits = replaceEnd(first[node.entry]!, first[node.nextIfEmpty]!);
    else bits = successors(node).reduce((all, next) => all | first[next]!, node.kind === "finish" ? end : 0n);
    if (bits !== first[id]) for (const user of users[id]!) stale.add(user);
    first[id] = bits;
  }

  /** What can come after the frames that a node is in. */
  const follow = nodes.map((): Bits => 0n);
  const spread = (id: number, bits: Bits): void => {
    if ((follow[id]! | bits) !== follow[id]) stale.add(id);
    follow[id]! |= bits;
  };
  for (const entry of entries.values()) spread(entry, findsPrefixes ? end | allClasses : end);
  for (const id of stale) {
    stale.delete(id);
    const node = nodes[id]!;
    for (const next of successors(node)) {
      spread(next, follow[id]!);
      if (node.kind === "call") spread(node.entry, replaceEnd(first[next]!, follow[id]!));
    }
  }

  const known = new Map<Bits, Lookahead>();
  return first.map((own, id) => {
    const bits = replaceEnd(own, follow[id]!);
    return obtain(known, bits, () => {
      const classes = [...new Array(alphabet.count).keys()].filter((index) => (bits >> BigInt(index)) & 1n);
      return { set: alphabet.setOf(classes), allowsEnd: bits >= end };
    });
  });
}
