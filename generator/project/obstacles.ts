/** What keeps a start rule out of a module: an error that it reaches, or that it would refuse every input. */

import { type Measures, measure } from "../compiler/terms/measure.js";
import { plainProductions, reference } from "../compiler/terms/terms.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { errorsFor, reachableRules } from "../grammar/select.js";
import type { Diagnostic } from "../grammar/syntax/diagnostic.js";
import { obtain } from "../support/maps.js";
import { matchesNothing } from "../tools/lint/rules.js";

const measuresByGrammar = new WeakMap<Grammar, Measures>();

export function obstaclesTo(grammar: Grammar, start: Rule): Diagnostic[] {
  const errors = errorsFor(grammar, [start]);
  if (errors.length > 0) return errors;
  const measures = obtain(measuresByGrammar, grammar, () => measure(plainProductions(grammar)));
  if (measures.shortest(reference(start.id)) < Infinity) return [];
  return matchesNothing({ measures, rules: reachableRules(grammar, [start]) }).map((cause) => ({
    ...cause,
    severity: "error",
    code: "matches-nothing",
    message: cause.span === start.span ? cause.message : `${cause.message}, and nor can the start rule "${start.name}"`,
  }));
}

export const isReady = (grammar: Grammar, start: Rule): boolean => obstaclesTo(grammar, start).length === 0;
