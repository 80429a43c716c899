// Which branches of a grammar some inputs take. Each branch gets a tag, and the general engine gives the tags that the
// winning parse passes.

import type { Program } from "../../compiler/compile/program.js";
import { children, mapChildren, sequence, type Term } from "../../compiler/terms/terms.js";
import type { Expr, Grammar, Rule } from "../../grammar/model.js";
import { reachableRules } from "../../grammar/select.js";
import type { Span } from "../../grammar/syntax/source.js";
import { unfolded } from "../../runtime/folding.js";
import { createBranchSampler } from "../sample/sample.js";
import { createTracer, tagFor } from "../trace.js";

/** An alternative, or an option: what stands in `[ ]`, or is repeated with no minimum. */
export interface Branch {
  readonly rule: Rule;
  readonly kind: "alternative" | "option";
  readonly span: Span;
}

export interface Input {
  readonly rule: Rule;
  readonly input: string;
}

export interface Coverage {
  readonly reached: number;
  /** Each with an input that reaches it. */
  readonly missed: readonly (Branch & { readonly sample: Input })[];
  /** Those for which no input was found, since other readings win. They do not count. */
  readonly shadowed: readonly Branch[];
}

/** A branch that so many samples fail to reach is taken for shadowed. */
const SAMPLES_TRIED = 40;

/** Of the grammar's own branches that the program's rules use. `accepts` tells whether a sample would hold as a case. */
export function measureCoverage(
  program: Program,
  inputs: readonly Input[],
  accepts: (sample: Input) => boolean,
): Coverage {
  const { grammar } = program;
  const starts = program.rules.map(({ rule }) => rule);
  const branches = findBranches(grammar, starts);
  const branchesTaken = createBranchReader(program, [...branches.keys()]);
  const reached = new Set(inputs.flatMap(branchesTaken));

  const samplesThrough = createBranchSampler(program);
  const findSample = (expr: Expr): Input | undefined => {
    let refused: Input | undefined;
    for (const sample of samplesThrough(expr, SAMPLES_TRIED)) {
      if (!branchesTaken(sample).includes(expr)) continue;
      if (accepts(sample)) return sample;
      refused ??= sample;
    }
    return refused;
  };
  const open = [...branches].flatMap(([expr, branch]) =>
    reached.has(expr) ? [] : { branch, sample: findSample(expr) },
  );
  return {
    reached: reached.size,
    missed: open.flatMap(({ branch, sample }) => (sample ? { ...branch, sample } : [])),
    shadowed: open.flatMap(({ branch, sample }) => (sample ? [] : branch)),
  };
}

/** What the generator puts in, for a `#` list, an implied blank or prose, has no place of its own and is no branch. */
function findBranches(grammar: Grammar, starts: readonly Rule[]): Map<Expr, Branch> {
  const branches = new Map<Expr, Branch>();
  const visit = (expr: Expr, rule: Rule): void => {
    if (expr.kind === "sequence" && expr.isText) return;
    const isOption = expr.kind === "repeat" && expr.min === 0 && expr.times === undefined;
    for (const part of children(expr) as Expr[]) {
      const isOwn = rule.origin === "own" || part.span.source === grammar.source;
      const isWritten = part.span !== expr.span || (expr.kind === "choice" && expr === rule.body);
      if (isOwn && isWritten && (isOption || expr.kind === "choice")) {
        branches.set(part, { rule, kind: isOption ? "option" : "alternative", span: (isOption ? expr : part).span });
      }
      visit(part, rule);
    }
  };
  for (const rule of reachableRules(grammar, starts)) visit(rule.body, rule);
  return branches;
}

/** Gives the branches that an input's parse takes, and none if it does not match. */
function createBranchReader(
  { grammar, rules, settings }: Program,
  branches: readonly Expr[],
): (input: Input) => Expr[] {
  const tags = new Map<Term, Term>(branches.map((branch, index) => [branch, tagFor(index)]));
  const tagged = (term: Term): Term => {
    const inner = mapChildren(term, tagged);
    return tags.has(term) ? sequence([inner, tags.get(term)!]) : inner;
  };
  const starts = rules.map(({ rule }) => rule);
  const trace = createTracer(grammar, starts, settings, ({ body }) => tagged(body));
  return ({ rule, input }) =>
    [...new Set(trace(rule, settings.unfold ? unfolded(input) : input))].map((mark) => branches[~mark]!);
}
