/** Nodes that all reach each other. A lone node is a cycle only if it has an edge to itself. */
export interface Component {
  readonly members: readonly number[];
  readonly isCycle: boolean;
}

/** The strongly connected components that the roots reach, each after those it reaches (Tarjan, without recursion). */
export function findComponents(roots: Iterable<number>, successors: (node: number) => Iterable<number>): Component[] {
  const components: Component[] = [];
  const depths = new Map<number, number>();
  const unplaced: number[] = [];
  const path: { node: number; depth: number; low: number; loops: boolean; rest: Iterator<number> }[] = [];
  const enter = (node: number): void => {
    const depth = unplaced.push(node) - 1;
    depths.set(node, depth);
    path.push({ node, depth, low: depth, loops: false, rest: successors(node)[Symbol.iterator]() });
  };
  for (const root of roots) {
    if (!depths.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { done, value: next } = top.rest.next();
      if (!done) {
        top.loops ||= next === top.node;
        if (depths.has(next)) top.low = Math.min(top.low, depths.get(next)!);
        else enter(next);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.low = Math.min(caller.low, top.low);
      if (top.low < top.depth) continue;
      const members = unplaced.splice(top.depth);
      for (const member of members) depths.set(member, Infinity);
      components.push({ members, isCycle: top.loops || members.length > 1 });
    }
  }
  return components;
}

/** The roots and all that they lead to. */
export function reachable(roots: Iterable<number>, successors: (node: number) => Iterable<number>): number[] {
  return findComponents(roots, successors).flatMap(({ members }) => members);
}
