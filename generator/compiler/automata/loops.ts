// These rewritings keep the language and change the parse, so they are only for recognizers.

import { alternativesOf } from "../terms/operators.js";
import { type Production, sequence, type Term } from "../terms/terms.js";

const anyNumberOf = (turns: readonly Term[]): Term => ({
  kind: "repeat",
  min: 0,
  max: Infinity,
  item: { kind: "choice", items: turns },
});

export function withLoops(productions: readonly Production[]): Production[] {
  return productions.map((_, id) => loopOperators(productions, id) ?? loopLeftRecursion(productions[id]!, id));
}

/** Rewrites `a = a x a / y` as `a = y *( x y )`, also where `a x a` is a rule of its own. */
function loopOperators(productions: readonly Production[], id: number): Production | undefined {
  const alternatives = alternativesOf(productions, id);
  if (!alternatives.length) return undefined;
  const operand: Term = {
    kind: "choice",
    items: alternatives.flatMap(({ term, operation }) => (operation ? [] : term)),
  };
  const operands = { left: sequence([]), right: operand };
  const turns = alternatives.flatMap(({ operation }) => operation?.withOperands(operands, ({ body }) => body) ?? []);
  return { rule: productions[id]!.rule, body: sequence([operand, anyNumberOf(turns)]) };
}

/** Rewrites `a = a x / y` as `a = y *x`. */
function loopLeftRecursion(production: Production, id: number): Production {
  const { rule, body } = production;
  const starts: Term[] = [];
  const turns: Term[] = [];
  for (const option of body.kind === "choice" ? body.items : [body]) {
    const [first, ...rest] = option.kind === "sequence" ? option.items : [option];
    if (first?.kind === "reference" && first.rule === id) turns.push(sequence(rest));
    else starts.push(option);
  }
  return turns.length ? { rule, body: sequence([{ kind: "choice", items: starts }, anyNumberOf(turns)]) } : production;
}
