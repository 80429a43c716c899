/**
 * A table cannot look ahead, so it checks a guard as it goes: a reading that passes a guard node carries the guard's
 * state from then on, and dies if the guard does. This builds those readings as plain nodes.
 */
import { intersection } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { obtain } from "../support/maps.js";
import { HOLDS } from "../terms/terms.js";
import type { Nfa } from "./inline.js";
import { type Node, Unsuited } from "./nfa.js";

/** The guards that are still undecided. */
type Pending = readonly { readonly guard: number; readonly state: number }[];

const keyOf = (pending: Pending): string => String(pending.map(({ guard, state }) => `${guard}:${state}`).sort());

export function foldGuards(nfa: Nfa, nodeLimit: number): Nfa {
  const { guards } = nfa;
  if (!guards.length) return nfa;
  const nodes = [...nfa.nodes];
  const copies = new Map<string, number>();
  const tasks: (() => void)[] = [];

  const add = (node: Node): number => {
    if (nodes.length >= nodeLimit) throw new Unsuited("its automaton would be too large");
    return nodes.push(node) - 1;
  };

  /** Brackets that were opened under a guard are a nest of their own, so that closing them shows that the guard held. */
  const copyOf = (id: number, pending: Pending, ownNest: number | undefined): number => {
    if (!pending.length && ownNest === undefined) return id;
    return obtain(copies, `${id} ${keyOf(pending)} ${ownNest}`, () => {
      const copy = add({ kind: "split", options: [] });
      tasks.push(() => {
        nodes[copy] = fold(nfa.nodes[id]!, pending, ownNest);
      });
      return copy;
    });
  };

  /** The parts of a set on which no guard dies, each with the guards that are left. */
  const read = (set: CharSet, pending: Pending): { set: CharSet; left: Pending }[] => {
    let parts: { set: CharSet; left: Pending }[] = [{ set, left: [] }];
    for (const { guard, state } of pending) {
      parts = parts.flatMap((part) =>
        guards[guard]![state]!.edges.map((edge) => ({
          set: intersection(part.set, edge.set),
          left: edge.target === HOLDS ? part.left : withGuard(part.left, guard, edge.target),
        })),
      );
      parts = parts.filter((part) => part.set.length);
    }
    return parts;
  };

  const anyOf = (options: readonly Node[]): Node =>
    options.length === 1 ? options[0]! : { kind: "split", options: options.map(add) };

  const nests = new Map<string, number>();
  const fold = (node: Node, pending: Pending, ownNest: number | undefined): Node => {
    switch (node.kind) {
      case "split":
        return { kind: "split", options: node.options.map((option) => copyOf(option, pending, ownNest)) };
      case "guard":
        return { kind: "split", options: [copyOf(node.next, withGuard(pending, node.guard, 0), ownNest)] };
      case "finish":
        return anyOf(pending.every(({ guard, state }) => guards[guard]![state]!.holdsAtEnd) ? [node] : []);
      case "chars":
        return anyOf(
          read(node.set, pending).map(({ set, left }) => ({ ...node, set, next: copyOf(node.next, left, ownNest) })),
        );
      case "push":
        return anyOf(
          read(node.set, pending).map(({ set, left }) => {
            const nest = left.length ? obtain(nests, `${node.nest} ${keyOf(left)}`, () => -1 - nests.size) : undefined;
            const [inner, next] = [copyOf(node.inner, left, nest), copyOf(node.next, [], ownNest)];
            return { kind: "push", set, inner, nest: nest ?? node.nest, next };
          }),
        );
      case "pop":
        return anyOf(
          read(node.set, pending).map(({ set, left }) => {
            if (left.length) throw new Unsuited("which reading is preferred depends on what follows a closing bracket");
            return { kind: "pop", set, nest: ownNest ?? node.nest };
          }),
        );
      default:
        return { ...node, next: copyOf(node.next, pending, ownNest) };
    }
  };

  for (const [id, node] of nfa.nodes.entries()) if (node.kind === "guard") nodes[id] = fold(node, [], undefined);
  for (const task of tasks) task();
  return { ...nfa, nodes: withoutDeadEnds(nodes), guards: [] };
}

function withGuard(pending: Pending, guard: number, state: number): Pending {
  return pending.some((other) => other.guard === guard && other.state === state)
    ? pending
    : [...pending, { guard, state }];
}

/** A reading whose guard can no longer hold is dropped at once, which spares the states that would carry it. */
function withoutDeadEnds(nodes: readonly Node[]): Node[] {
  const sources = nodes.map((): number[] => []);
  const alive = new Set<number>();
  for (const [id, node] of nodes.entries()) {
    if (node.kind === "finish" || node.kind === "pop") alive.add(id);
    else
      for (const next of node.kind === "split" ? node.options : [node.kind === "push" ? node.inner : node.next])
        sources[next]!.push(id);
  }
  for (const id of alive) for (const source of sources[id]!) alive.add(source);
  return nodes.map((node, id) => (alive.has(id) ? node : { kind: "split", options: [] }));
}
