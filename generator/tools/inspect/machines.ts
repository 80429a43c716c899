import type { Action, Dfa, Step } from "../../compiler/automata/dfa.js";
import type { Machine } from "../../compiler/automata/engines.js";
import type { Node } from "../../compiler/automata/nfa.js";
import { successors } from "../../compiler/automata/nfa.js";
import { EMPTY_ITEM, LIST_END, NEXT_TURN } from "../../runtime/preference.js";
import { printSet, printTag } from "./terms.js";

/** Each group after the move, as the group that it comes from and its tags. */
function printAction({ effect, exit, histories, prediction }: Action): string {
  if (prediction) return `gives ${prediction.outcome}`;
  const groups = histories.map(({ group, tags, stackedGroup }) =>
    [`g${group}`, ...(stackedGroup === undefined ? [] : [`<after g${stackedGroup}>`]), ...tags.map(printTag)].join(" "),
  );
  return [
    ...(effect ? [effect === "pop" ? `pop, resume ${exit}` : effect] : []),
    ...(groups.length ? [`{ ${groups.join(" | ")} }`] : []),
  ].join(" ");
}

/** A line for each move. */
export function printDfa(dfa: Dfa): string[] {
  return dfa.flatMap(({ edges, end, resumes, byCount }, state) => {
    const line = (on: string, step: Step | undefined, isFinal = false): string[] => {
      if (!step) return [];
      const target =
        isFinal || step.action?.effect === "pop" || step.action?.prediction?.isLast ? "" : ` -> ${step.target}`;
      return [`${state} ${on}${target}${step.action ? ` ${printAction(step.action)}` : ""}`];
    };
    return [
      ...edges.flatMap((edge) => line(printSet(edge.set), edge)),
      ...(resumes.length ? line("enter", end) : line("end", end, true)),
      ...resumes.flatMap((step, exit) => line(`resume ${exit}`, step)),
      ...line("count is 0", byCount?.ifZero),
      ...line("count is more", byCount?.ifMore),
    ];
  });
}

const BOUNDARY_NAMES = { [NEXT_TURN]: "next turn", [EMPTY_ITEM]: "empty item", [LIST_END]: "list end" } as Record<
  number,
  string
>;

function describeNode(node: Node): string {
  if ("set" in node) return `${node.isText ? "text" : node.kind} ${printSet(node.set)}`;
  if (node.kind === "tag") return printTag(node.tag);
  if (node.kind === "boundary") return BOUNDARY_NAMES[node.boundary]!;
  if (node.kind === "call") return `call ${node.entry}`;
  return node.kind === "count" ? `${node.operation} ${node.operand}` : node.kind;
}

/** A line for each node that the start reaches. */
function printNodes(nodes: readonly Node[], start: number): string[] {
  const reached = new Set([start]);
  const lines: string[] = [];
  for (const id of reached) {
    const node = nodes[id]!;
    const nexts = [...new Set(successors(node))];
    for (const next of node.kind === "call"
      ? [node.entry, ...nexts]
      : node.kind === "push"
        ? [node.inner, ...nexts]
        : nexts)
      reached.add(next);
    lines.push(`${id} ${describeNode(node)}${nexts.length ? ` -> ${nexts.join(", ")}` : ""}`);
  }
  return lines;
}

export function printMachine(machine: Machine): string[] {
  return machine.kind === "general" ? printNodes(machine.network.nodes, machine.entry) : printDfa(machine.dfa);
}
