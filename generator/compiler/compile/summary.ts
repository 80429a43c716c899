import { reachable } from "../../support/cycles.js";
import { BUDGETS } from "../automata/budgets.js";
import type { Machine } from "../automata/engines.js";
import { type Node, successors } from "../automata/nfa.js";
import type { PackedMachine } from "../tables/machines.js";
import type { CompiledRule, Program } from "./program.js";

/** How one function of a module runs. */
export interface EngineSummary {
  readonly rule: string;
  readonly job: "is" | "parse";
  readonly engine: Machine["kind"] | "one-pass";
  /** For the general engine, the nodes that the rule reaches. */
  readonly states: number;
  /** Of the engine tables. Rules on the general engine share theirs. */
  readonly bytes: number;
  readonly worstCase: "linear" | "quadratic" | "cubic";
  /** Why a quicker way would not do. */
  readonly reason?: string;
}

export function summarize({ rules, predictions }: Program): EngineSummary[] {
  const describeParser = ({ root, extractor }: CompiledRule): Omit<EngineSummary, "rule">[] => {
    if (root?.isOnePass) {
      const lookahead = predictions ? describe(predictions.table, "parse") : { states: 0, bytes: 0 };
      return [{ ...lookahead, job: "parse", engine: "one-pass", worstCase: "linear" }];
    }
    return extractor ? [{ ...(root?.obstacle && { reason: root.obstacle }), ...describe(extractor, "parse") }] : [];
  };
  return rules.flatMap((compiled) =>
    [describe(compiled.recognizer, "is"), ...describeParser(compiled)].map((job) => ({
      rule: compiled.rule.name,
      ...job,
    })),
  );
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
