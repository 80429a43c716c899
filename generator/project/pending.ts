import type { Grammar } from "../grammar/model.js";
import { findRule, startRules } from "../grammar/select.js";
import type { Diagnostic } from "../grammar/syntax/diagnostic.js";
import { abridge } from "../support/text.js";
import { isReady, obstaclesTo } from "./obstacles.js";
import type { ModuleConfig } from "./schema.js";

const NAMES_SHOWN = 8;

export function startRulesOf({ rules = [], recognizers = [], pending = [] }: ModuleConfig): string[] {
  return [...rules, ...recognizers, ...pending];
}

/** A module's `rules`, with those of its `pending` that reach no error. If it would have none, the errors count. */
export function admitPending(grammar: Grammar, module: ModuleConfig): { rules: string[]; warnings: Diagnostic[] } {
  const { rules = [], recognizers = [], pending = [] } = module;
  const waiting = pending.filter((name) => !isReady(grammar, findRule(grammar, name)));
  const admitted = [...rules, ...pending.filter((name) => !waiting.includes(name))];
  if (admitted.length + recognizers.length === 0) return { rules: waiting, warnings: [] };
  const [first] = waiting.flatMap((name) => obstaclesTo(grammar, findRule(grammar, name)));
  if (!first) return { rules: admitted, warnings: [] };
  const message = `${module.out} still lacks ${abridge(waiting, NAMES_SHOWN)}: ${first.message}`;
  return { rules: admitted, warnings: [{ ...first, severity: "warning", code: "pending-rule", message }] };
}

/** False for a module that must wait for a gap to be filled. */
export function canGenerate(grammar: Grammar, module: ModuleConfig): boolean {
  const names = [...admitPending(grammar, module).rules, ...(module.recognizers ?? [])];
  return startRules(grammar, names).every((rule) => isReady(grammar, rule));
}
