import { END } from "../../runtime/alphabet.js";
import { type Columns, onlyColumn } from "../../runtime/general/network.js";
import type { Network } from "./network.js";
import type { Node } from "./nfa.js";
import type { Partition } from "./partition.js";

/** The nodes that can follow this one in its frame. */
export function successors(node: Node): readonly number[] {
  if (node.kind === "split") return node.options;
  if (node.kind === "call") return [node.next, node.nextIfEmpty];
  return "next" in node ? [node.next] : [];
}

/** For each node, what can come next in the input when an item is there. It may allow too much, never too little. */
export function findLookaheads({ nodes, entries }: Network, alphabet: Partition, findsPrefixes: boolean): Columns[] {
  /** Of the input, or in `first` of the frame. */
  const end = onlyColumn(END);
  const columnsOf = (classes: readonly number[]): Columns =>
    classes.reduce((all, index) => all | onlyColumn(index + 1), 0n);
  const allColumns = onlyColumn(alphabet.count + 1) - 1n;
  const replaceEnd = (bits: Columns, after: Columns): Columns => (bits & end ? (bits ^ end) | after : bits);

  const users = nodes.map((): number[] => []);
  for (const [id, node] of nodes.entries()) {
    for (const used of node.kind === "call" ? [node.entry, node.nextIfEmpty] : successors(node)) users[used]!.push(id);
  }
  const first = nodes.map((): Columns => 0n);
  const stale = new Set(nodes.keys());
  for (const id of stale) {
    stale.delete(id);
    const node = nodes[id]!;
    let bits: Columns;
    if (node.kind === "chars") bits = columnsOf(alphabet.classesOf(node.set));
    else if (node.kind === "call") bits = replaceEnd(first[node.entry]!, first[node.nextIfEmpty]!);
    else bits = successors(node).reduce((all, next) => all | first[next]!, node.kind === "finish" ? end : 0n);
    if (bits !== first[id]) for (const user of users[id]!) stale.add(user);
    first[id] = bits;
  }

  /** What can come after the frames that a node is in. */
  const follow = nodes.map((): Columns => 0n);
  const spread = (id: number, bits: Columns): void => {
    if ((follow[id]! | bits) !== follow[id]) stale.add(id);
    follow[id]! |= bits;
  };
  for (const entry of entries.values()) spread(entry, findsPrefixes ? allColumns : end);
  for (const id of stale) {
    stale.delete(id);
    const node = nodes[id]!;
    for (const next of successors(node)) {
      spread(next, follow[id]!);
      if (node.kind === "call") spread(node.entry, replaceEnd(first[next]!, follow[id]!));
    }
  }

  return first.map((own, id) => replaceEnd(own, follow[id]!));
}
