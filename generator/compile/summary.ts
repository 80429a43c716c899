import { BUDGETS } from "../automata/budgets.js";
import type { Machine } from "../automata/engines.js";
import { successors } from "../automata/lookahead.js";
import type { Node } from "../automata/nfa.js";
import { reachable } from "../support/cycles.js";
import type { PackedMachine } from "../tables/machines.js";
import type { Program } from "./program.js";

/** How one function of a module runs. */
export interface EngineSummary {
  readonly rule: string;
  readonly job: "is" | "parse";
  readonly engine: Machine["kind"];
  /** For the general engine, the nodes that the rule reaches. */
  readonly states: number;
  /** Of the engine tables. Rules on the general engine share theirs. */
  readonly bytes: number;
  readonly worstCase: "linear" | "quadratic" | "cubic";
  /** Why a table would not do. */
  readonly reason?: string;
}

export function summarize({ rules }: Program): EngineSummary[] {
  return rules.flatMap(({ rule, recognizer, extractor }) => [
    { rule: rule.name, ...describe(recognizer, "is") },
    ...(extractor ? [{ rule: rule.name, ...describe(extractor, "parse") }] : []),
  ]);
}

function describe({ machine, tables }: PackedMachine, job: EngineSummary["job"]): Omit<EngineSummary, "rule"> {
  const bytes = Object.values(tables).join("").length;
  if (machine.kind !== "general") {
    return { job, engine: machine.kind, states: machine.dfa.length, bytes, worstCase: "linear" };
  }
  const { nodes } = machine.network;
  const reached = reachable([machine.entry], (id) => {
    const node = nodes[id]!;
    return node.kind === "call" ? [node.entry, ...successors(node)] : successors(node);
  }).map((id) => nodes[id]!);
  const worstCase = worstCaseOf(reached, job);
  return { job, engine: machine.kind, states: reached.length, bytes, worstCase, reason: machine.reason };
}

/** Readings that differ in a count stay apart, but for a verdict the one with the fewest optional turns stands for all. */
function worstCaseOf(nodes: readonly Node[], job: EngineSummary["job"]): EngineSummary["worstCase"] {
  if (nodes.some(({ kind }) => kind === "call")) return "cubic";
  const keepsReadingsApart = (node: Node): boolean => {
    if (node.kind !== "count") return false;
    if (node.operation === "oweTurns") return node.operand > BUDGETS.unrolledTurns;
    return node.operation === "oweNumber" || (node.operation === "countUp" && job === "parse");
  };
  return nodes.some(keepsReadingsApart) ? "quadratic" : "linear";
}
