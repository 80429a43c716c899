// A module as its config has it, compiled in memory so that cases can be run on it.

import { compile } from "../../compiler/compile/compile.js";
import type { Program } from "../../compiler/compile/program.js";
import { createParsers, type Parser } from "../../compiler/emit/in-memory.js";
import { emitModule } from "../../compiler/emit/module.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { findRule, rootRules, startRules } from "../../grammar/select.js";
import { DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import type { Span } from "../../grammar/syntax/source.js";
import type { Workspace } from "../../project/drafts.js";
import { isReady } from "../../project/obstacles.js";
import { admitPending, startRulesOf } from "../../project/pending.js";
import { compileModule, planCopies } from "../../project/plan.js";
import type { Config, ModuleConfig } from "../../project/schema.js";
import { obtain } from "../../support/maps.js";
import { type Case, spanOfMember } from "../../tools/cases/file.js";
import { type Outcome, outcomeOf } from "../../tools/cases/outcome.js";
import { loadConverters } from "./converters.js";

export interface Subject {
  readonly program: Program;
  ruleOf(one: Case): Rule;
  outcomeOf(rule: Rule, input: string): Outcome;
}

/** A case may name any rule of the grammar, which is then a start rule as well. */
export function openSubject(
  grammar: Grammar,
  module: ModuleConfig,
  cases: readonly Case[],
  config: Config,
  workspace: Workspace,
): Subject {
  const ruleIdOf = chooseRules(grammar, module, cases);
  const recognizers = (module.recognizers ?? []).map((name) => findRule(grammar, name).id);
  // The one rule that no other uses is the start rule by default, and stays one beside those that are named.
  const roots = startRulesOf(module).length > 0 ? [] : rootRules(grammar);
  const byDefault = roots.length === 1 && isReady(grammar, roots[0]!) ? [roots[0]!.id] : [];
  const named = [...new Set([...byDefault, ...cases.map(ruleIdOf)])].filter((id) => !recognizers.includes(id));
  const copies = planCopies(config, workspace);
  const more = named.map((id) => grammar.rules[id]!);
  const index = config.modules.indexOf(module);
  // Cases only parse. So a rule that one names need not be fit for `format`, or for a schema.
  const { program } = compileModule(grammar, { ...module, with: [] }, index, copies, workspace, more);

  const { convert, octets, encoding, unfold } = program.settings;
  const drafts = new Map(copies.map(({ path, text }) => [path, () => text]));
  drafts.set(module.out, () => emitModule(compileModule(grammar, module, index, copies, workspace).program));
  const all = createParsers(
    program,
    convert === undefined ? {} : loadConverters(convert, module.out, drafts, workspace),
  );
  const parsers = new Map(program.rules.flatMap(({ rule, root }, place) => (root ? [[rule.id, all[place]!]] : [])));
  // A recognizer cannot tell where an input fails. A parser whose result is the text has the same verdicts, and can.
  const parserOfText = (rule: Rule): Parser =>
    createParsers(
      compile(grammar, { rules: [rule], components: { [rule.name]: "text" }, octets, encoding, unfold }),
    )[0]!;
  return {
    program,
    ruleOf: (one) => program.grammar.rules[ruleIdOf(one)]!,
    outcomeOf: (rule, input) =>
      outcomeOf(
        obtain(parsers, rule.id, () => parserOfText(rule)),
        input,
      ),
  };
}

/** Gives the id of each case's rule. What is wrong with a name is told at the first case that has it. */
function chooseRules(grammar: Grammar, module: ModuleConfig, cases: readonly Case[]): (one: Case) => number {
  const ids = new Map<string | undefined, number>();
  const soleStartRule = (span: Span): Rule => {
    const { rules } = admitPending(grammar, module);
    const starts = startRules(grammar, rules.length > 0 ? rules : (module.recognizers ?? []));
    if (starts.length === 1) return starts[0]!;
    const hint = `add one such as "rule": "${starts[0]!.name}"`;
    return fail({ code: "bad-case", message: "there are several start rules, and this case names none", span, hint });
  };
  for (const { rule, span } of cases) {
    try {
      obtain(ids, rule, () => (rule === undefined ? soleStartRule(span) : findRule(grammar, rule)).id);
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      throw new DiagnosticError(
        error.diagnostics.map((one) => ({ ...one, span: one.span ?? spanOfMember(span, "rule") })),
      );
    }
  }
  return ({ rule }) => ids.get(rule)!;
}
