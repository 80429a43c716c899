/**
 * Takes from an expression grammar the ways to group operands that can never be the first parse. With them, n operators
 * have a cubic number of parts to choose from. Without them there is one grouping, which takes linear time.
 *
 * All groupings treat the tokens alike, so the order of the alternatives decides. The operator of the earliest alternative
 * goes to the top. Its left operand prefers an alternative that stands before that operator, and otherwise the operator again:
 *
 *   e = a / e "+" e / b        becomes        e = a / a "+" e / l "+" p / b        l = l "+" p / b        p = a / b
 */
import type { Measures } from "../terms/measure.js";
import { alternativesOf } from "../terms/operators.js";
import { type Production, reference, type Term } from "../terms/terms.js";

export function associateOperators(measures: Measures, used: readonly number[]): Production[] {
  const productions = [...measures.productions];
  const add = (production: Production): Term => reference(productions.push(production) - 1);
  for (const id of used.filter((one) => measures.cycleOf(one))) {
    const alternatives = alternativesOf(measures.productions, id);
    // Where an operand can be empty, groupings differ in more than their order.
    if (!alternatives.length || measures.shortest(reference(id)) === 0) continue;
    const { rule } = productions[id]!;
    const choiceOf = (items: readonly Term[]): Production => ({ rule, body: { kind: "choice", items } });

    // From the last operator back. Each place has the terms that stand for it so far, with no earlier operator in them.
    const places = alternatives.map(({ term, operation }): Term[] => (operation ? [] : [term]));
    for (const [index, { operation }] of [...alternatives.entries()].reverse()) {
      if (!operation) continue;
      const [earlier, later] = [places.slice(0, index).flat(), places.slice(index + 1).flat()];
      const [whole, leftDeep] = [productions.length, productions.length + 1];
      productions.push(choiceOf([]), choiceOf([]));
      const toTheLeft = operation.withOperands({ left: reference(leftDeep), right: add(choiceOf(places.flat())) }, add);
      const toTheRight = earlier.length
        ? [operation.withOperands({ left: add(choiceOf(earlier)), right: reference(whole) }, add)]
        : [];
      places[index] = [...toTheRight, toTheLeft];
      productions[leftDeep] = choiceOf([toTheLeft, ...later]);
      productions[whole] = choiceOf(places.flat());
    }
    productions[id] = choiceOf(places.flat());
  }
  return productions;
}
