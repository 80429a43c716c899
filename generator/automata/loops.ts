import { type Production, sequence, type Term } from "../terms/terms.js";

/**
 * Rewrites `a = a x / y` as `a = y *x`. That keeps the language and changes the parse, so it is only for recognizers.
 */
export function loopLeftRecursion(production: Production, id: number): Production {
  const { rule, body } = production;
  const starts: Term[] = [];
  const turns: Term[] = [];
  for (const option of body.kind === "choice" ? body.items : [body]) {
    const [first, ...rest] = option.kind === "sequence" ? option.items : [option];
    if (first?.kind === "reference" && first.rule === id) turns.push(sequence(rest));
    else starts.push(option);
  }
  if (!turns.length) return production;
  const loop: Term = { kind: "repeat", min: 0, max: Infinity, item: { kind: "choice", items: turns } };
  return { rule, body: sequence([{ kind: "choice", items: starts }, loop]) };
}
