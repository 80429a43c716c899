import { abridge } from "../support/text.js";
import type { Expr, Grammar, Rule } from "./model.js";
import { didYouMean } from "./nearest.js";
import { type Diagnostic, DiagnosticError, fail } from "./syntax/diagnostic.js";
import type { Span } from "./syntax/source.js";
import { stemOf } from "./syntax/source.js";

/** How many candidates for the start rule an error lists. */
const CANDIDATES_SHOWN = 30;

/** None if the name is not defined, and several if imports differ on it. */
export function rulesNamed({ names, rules }: Grammar, name: string): Rule[] {
  return (names.get(name) ?? names.get(name.toLowerCase()) ?? []).map((id) => rules[id]!);
}

/** The rule of that name: the main file's, or else an import's, or else a core rule. */
export function findRule(grammar: Grammar, name: string | Rule): Rule {
  if (typeof name !== "string") return grammar.rules[name.id]!;
  const found = rulesNamed(grammar, name);
  if (found.length === 1) return found[0]!;
  // A file that could not be read is the likelier cause.
  assertUsable(grammar, []);
  if (found.length > 1) {
    const spans = found.map(({ span }) => span);
    throw new DiagnosticError([ambiguity(name, undefined, spans)]);
  }
  const names = grammar.rules.map((rule) => rule.name);
  const hint = didYouMean(name, names) ?? chooseAmong(rootRules(grammar));
  return fail({ code: "unknown-rule", message: `${grammar.source.name} has no rule "${name}"`, hint });
}

/** The main file's rules, and those that patches add. */
export function ownRules({ rules }: Grammar): Rule[] {
  return rules.filter(({ origin }) => origin === "own");
}

/** The own rules that no other rule uses. */
export function rootRules(grammar: Grammar): Rule[] {
  const used = usedRules(grammar.rules);
  return ownRules(grammar).filter(({ id }) => !used.has(id));
}

/** The named rules or, with no names, the one rule that no other uses. */
export function startRules(grammar: Grammar, names: readonly string[]): Rule[] {
  if (names.length > 0) return [...new Set(names.map((name) => findRule(grammar, name)))];
  const roots = rootRules(grammar);
  // A rule that a patch adds and nothing uses is more likely a typo, and has its own warning.
  const strays = new Set(grammar.diagnostics.flatMap(({ code, span }) => (code === "unused-patch-rule" ? span : [])));
  const likely = roots.length > 1 ? roots.filter(({ span }) => !strays.has(span)) : roots;
  if (likely.length === 1) return likely;
  assertUsable(grammar, []);
  const { name } = grammar.source;
  const message =
    roots.length > 0 ? `${name} has several possible start rules` : `every rule of ${name} is used by another`;
  const candidates = roots.length > 0 ? roots : ownRules(grammar);
  return fail({ code: "no-start-rule", message, hint: chooseAmong(candidates) });
}

/** The start rules and all that they can lead to, in the grammar's order. Nothing is reached through `0rule`. */
export function reachableRules(grammar: Grammar, starts: readonly Rule[]): Rule[] {
  const reached = new Set(starts.map(({ id }) => id));
  for (const id of reached) visitReferences(grammar.rules[id]!.body, 1, (used) => reached.add(used));
  return grammar.rules.filter(({ id }) => reached.has(id));
}

/** Throws every error that stands in the way of these start rules. */
export function assertUsable(grammar: Grammar, starts: readonly Rule[]): void {
  const errors = errorsFor(grammar, starts);
  if (errors.length > 0) throw new DiagnosticError(errors);
}

export function isUsable(grammar: Grammar, start: Rule): boolean {
  return errorsFor(grammar, [start]).length === 0;
}

export function errorsFor(grammar: Grammar, starts: readonly Rule[]): Diagnostic[] {
  const all = [...grammar.diagnostics, ...reachableRules(grammar, starts).flatMap(({ problems }) => problems)];
  return [...new Set(all)].filter(({ severity }) => severity === "error");
}

/**
 * All that the user of these start rules should hear: errors, warnings and notes, each once.
 * A patch rule that the user has chosen is in use, though no rule names it.
 */
export function diagnosticsFor(grammar: Grammar, starts: readonly Rule[], chosen = starts): Diagnostic[] {
  const isMoot = ({ code, span }: Diagnostic): boolean =>
    code === "unused-patch-rule" && chosen.some((rule) => rule.span === span);
  const ofRules = reachableRules(grammar, starts).flatMap(({ problems, notes }) => [...problems, ...notes]);
  const all = [...new Set([...grammar.diagnostics, ...ofRules])].filter((found) => !isMoot(found));
  // An import may be idle only because of what else is wrong.
  const isSound = all.every(({ severity, code }) => severity !== "error" && code !== "idle-increment");
  return isSound ? [...all, ...idleImports(grammar, starts)] : all;
}

/** Those that supply nothing to any rule of the main file, be it a start rule or not. */
function idleImports(grammar: Grammar, starts: readonly Rule[]): Diagnostic[] {
  const reached = reachableRules(grammar, [...ownRules(grammar), ...starts]);
  const wanted = new Set(reached.map(({ id }) => id));
  const rivals = reached.flatMap(({ problems }) => problems.flatMap(({ related = [] }) => related));
  return [...grammar.supplies]
    .filter(([source, ids]) => !ids.some((id) => wanted.has(id)) && !rivals.some(({ span }) => span.source === source))
    .map(([{ name }]) => ({
      severity: "warning",
      code: "idle-import",
      message: `the import ${name} supplies no rule`,
      hint: "a file's own rules come before an import's; to replace them, give it as a patch",
    }));
}

/** The ids of the rules that some other rule names, if only as `0rule`. */
export function usedRules(rules: readonly Rule[]): Set<number> {
  const used = new Set<number>();
  for (const { id, body } of rules) visitReferences(body, 0, (other) => other !== id && used.add(other));
  return used;
}

/** The rules that a rule's matches depend on. */
export function rulesUsedBy({ body }: Rule): number[] {
  const used: number[] = [];
  visitReferences(body, 1, (id) => used.push(id));
  return used;
}

/** Skips each repeat whose maximum is below `leastMax`. */
function visitReferences(expr: Expr, leastMax: number, visit: (id: number) => void): void {
  if (expr.kind === "reference") visit(expr.rule);
  else if (expr.kind === "repeat") {
    if (expr.max >= leastMax) visitReferences(expr.item, leastMax, visit);
  } else if (expr.kind === "sequence" && expr.madeFrom) for (const id of expr.madeFrom) visit(id);
  else if (expr.kind !== "literal") for (const item of expr.items) visitReferences(item, leastMax, visit);
}

function chooseAmong(candidates: readonly Rule[]): string {
  const names = candidates.map(({ name }) => name);
  return `choose with --rule${names.length > 0 ? `: ${abridge(names, CANDIDATES_SHOWN)}` : ""}`;
}

export function ambiguity(name: string, span: Span | undefined, rivals: readonly Span[]): Diagnostic {
  return {
    severity: "error",
    code: "ambiguous-import",
    message: `rule "${name}" differs between ${rivals.map(({ source }) => source.name).join(" and ")}`,
    ...(span && { span }),
    hint: `import only one of them, or choose in a patch: ${name} = <${name}, see [${stemOf(rivals[0]!.source)}]>`,
    related: rivals.map((rival) => ({ message: "defined here", span: rival })),
  };
}
