/**
 * A table has one register for `<N times X>`. It holds N while its digits are read, and then the turns that are left.
 * That will do if each number is used once, before the next is read and with no brackets between.
 */
import { type Node, successors, Unsuited } from "./nfa.js";

/** What the register means to a reading at a node: a number being read in this radix, or turns to come. */
export type Holding = 10 | 16 | "turns";

export function findHoldings(nodes: readonly Node[]): Map<number, Holding> {
  const operationAt = (id: number): string => {
    const node = nodes[id]!;
    return node.kind === "count" ? node.operation : node.kind;
  };
  /** The nodes after one, up to and including the first with one of these operations. */
  const between = (from: number, ...ends: string[]): number[] => {
    const reached = new Set(successors(nodes[from]!));
    for (const id of reached)
      if (!ends.includes(operationAt(id))) for (const next of successors(nodes[id]!)) reached.add(next);
    return [...reached];
  };
  const refuse = (ids: readonly number[], operations: readonly string[], reason: string): void => {
    if (ids.some((id) => operations.includes(operationAt(id)))) throw new Unsuited(reason);
  };

  const holdings = new Map<number, Holding>();
  for (const [id, node] of nodes.entries()) {
    if (node.kind !== "count") continue;
    if (node.operation === "owesNothing") refuse(between(id, "drop"), ["oweNumber"], "a number is used twice");
    if (node.operation !== "open" && node.operation !== "close") continue;
    const isOpen = node.operation === "open";
    if (isOpen) refuse(between(id, "chars", "close"), ["close"], "a number can be empty");
    const held = isOpen ? between(id, "close") : between(id, "owesNothing", "drop");
    refuse(held, ["open", "push", "pop"], "a count spans brackets or another count");
    for (const holder of held) holdings.set(holder, isOpen ? (node.radix as 10 | 16) : "turns");
  }
  return holdings;
}
