import { usesStack } from "../automata/dfa.js";
import { successors } from "../automata/lookahead.js";
import { reachable } from "../support/cycles.js";
import type { Engine, Program } from "./program.js";

/** How one function of a module runs. */
export interface EngineSummary {
  readonly rule: string;
  readonly job: "is" | "parse";
  readonly engine: "dfa" | "pushdown" | "general";
  /** For the general engine, the nodes that the rule reaches. */
  readonly states: number;
  /** Of the engine tables. Rules on the general engine share theirs. */
  readonly bytes: number;
  readonly worstCase: "linear" | "cubic";
  /** Why a table would not do. */
  readonly reason?: string;
}

export function summarize({ rules }: Program): EngineSummary[] {
  return rules.flatMap(({ rule, recognizer, extractor }) => [
    { rule: rule.name, job: "is" as const, ...describe(recognizer) },
    ...(extractor ? [{ rule: rule.name, job: "parse" as const, ...describe(extractor) }] : []),
  ]);
}

function describe({ machine, tables }: Engine): Omit<EngineSummary, "rule" | "job"> {
  const bytes = Object.values(tables)
    .filter((table) => typeof table === "string")
    .join("").length;
  if (machine.kind === "table") {
    return {
      engine: usesStack(machine.dfa) ? "pushdown" : "dfa",
      states: machine.dfa.length,
      bytes,
      worstCase: "linear",
    };
  }
  const { nodes } = machine.network;
  const reached = reachable([machine.entry], (id) => {
    const node = nodes[id]!;
    return node.kind === "call" ? [node.entry, ...successors(node)] : successors(node);
  });
  const calls = reached.some((id) => nodes[id]!.kind === "call");
  return {
    engine: "general",
    states: reached.length,
    bytes,
    worstCase: calls ? "cubic" : "linear",
    reason: machine.reason,
  };
}
