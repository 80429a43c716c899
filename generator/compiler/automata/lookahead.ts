import type { CharSet } from "../../grammar/model.js";
import { END } from "../../runtime/alphabet.js";
import { type Columns, onlyColumn } from "../../runtime/general/network.js";
import type { Network } from "./network.js";
import { type Node, successors } from "./nfa.js";
import type { Partition } from "./partition.js";

/**
 * For each node, what can come next in the input when an item is there. It may allow too much, never too little.
 * What a call can begin with is known from its term, so this only carries columns along the moves that read nothing.
 */
export function findLookaheads(network: Network, alphabet: Partition, findsPrefixes: boolean): Columns[] {
  const { nodes, entries, beginnings } = network;
  /** Of the input, or in `inFrame` of the frame. */
  const end = onlyColumn(END);
  const columnsOf = (set: CharSet): Columns =>
    alphabet.classesOf(set).reduce((all, index) => all | onlyColumn(index + 1), 0n);
  const replaceEnd = (columns: Columns, after: Columns): Columns => (columns & end ? (columns ^ end) | after : columns);

  const ownColumns = (node: Node): Columns => {
    if (node.kind === "chars") return columnsOf(node.set);
    if (node.kind === "call") return columnsOf(beginnings.get(node.entry)!.firsts);
    return node.kind === "finish" ? end : 0n;
  };
  const emptyMoves = (node: Node): readonly number[] => {
    if (node.kind === "call") return beginnings.get(node.entry)!.canBeEmpty ? [node.nextIfEmpty] : [];
    return node.kind === "chars" ? [] : successors(node);
  };
  const sources = nodes.map((): number[] => []);
  for (const [id, node] of nodes.entries()) for (const target of emptyMoves(node)) sources[target]!.push(id);
  const inFrame = spread(nodes.map(ownColumns), (id, columns, give) => {
    for (const source of sources[id]!) give(source, columns);
  });

  const afterStart = findsPrefixes ? onlyColumn(alphabet.count + 1) - 1n : end;
  const starts = new Set(entries.values());
  const afterFrame = spread(
    nodes.map((_, id) => (starts.has(id) ? afterStart : 0n)),
    (id, columns, give) => {
      const node = nodes[id]!;
      for (const next of successors(node)) {
        give(next, columns);
        if (node.kind === "call") give(node.entry, replaceEnd(inFrame[next]!, columns));
      }
    },
  );
  return inFrame.map((columns, id) => replaceEnd(columns, afterFrame[id]!));
}

/** Lets each node that has columns give some to others, until none gains any. */
function spread(
  byNode: Columns[],
  pass: (id: number, columns: Columns, give: (to: number, columns: Columns) => void) => void,
): Columns[] {
  const stale = new Set([...byNode.keys()].filter((id) => byNode[id]));
  const give = (to: number, columns: Columns): void => {
    if ((byNode[to]! | columns) !== byNode[to]) stale.add(to);
    byNode[to]! |= columns;
  };
  for (const id of stale) {
    stale.delete(id);
    pass(id, byNode[id]!, give);
  }
  return byNode;
}
