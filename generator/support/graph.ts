import { type Component, findComponents } from "./cycles.js";
import { append } from "./maps.js";

/** The nodes that some roots reach, for work on a node that needs the work on its successors to be done first. */
export class Graph {
  /** Each comes after those that it reaches. */
  private readonly components: readonly Component[];
  /** By node, the index of its component. */
  private readonly places = new Map<number, number>();
  private readonly targets = new Map<number, readonly number[]>();
  private readonly sources = new Map<number, number[]>();

  constructor(roots: Iterable<number>, successors: (node: number) => readonly number[]) {
    this.components = findComponents(roots, (node) => {
      const targets = successors(node);
      this.targets.set(node, targets);
      for (const target of targets) append(this.sources, target, node);
      return targets;
    });
    for (const [place, { members }] of this.components.entries()) {
      for (const member of members) this.places.set(member, place);
    }
  }

  componentOf(node: number): Component | undefined {
    return this.components[this.places.get(node) ?? -1];
  }

  /** One for each edge to the node. */
  sourcesOf(node: number): readonly number[] {
    return this.sources.get(node) ?? [];
  }

  /**
   * Gives a function that sees to it that the work is done for a node: once for each component that it reaches, successors
   * first. It does not recurse, so no chain is too long for the stack.
   */
  onDemand(work: (component: Component) => void): (node: number) => void {
    const begun = new Set<number>();
    return (node) => {
      if (begun.has(node) || !this.places.has(node)) return;
      const due = new Set([node]);
      for (const one of due) {
        begun.add(one);
        for (const target of this.targets.get(one)!) if (!begun.has(target)) due.add(target);
      }
      const places = new Set(Array.from(due, (one) => this.places.get(one)!));
      for (const place of [...places].sort((a, b) => a - b)) work(this.components[place]!);
    };
  }
}
