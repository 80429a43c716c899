// What the winning parse of an input passes through, for a tool that puts tags of its own in the rules.

import { BUDGETS } from "../compiler/automata/budgets.js";
import { buildExtractors, buildRecognizers } from "../compiler/automata/engines.js";
import { type EncodingSettings, findEncodings } from "../compiler/compile/encoding.js";
import { orderProductions } from "../compiler/order/order.js";
import { packMachines } from "../compiler/tables/machines.js";
import type { Term } from "../compiler/terms/terms.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { complete } from "../runtime/cursor.js";
import { type GeneralTables, generalDerives } from "../runtime/general/engine.js";
import { octetString, toOctets } from "../runtime/octets.js";
import { utf8 } from "../runtime/utf8.js";

/** Gives the marks of the parse in order, as `runtime/cursor.ts` has them, or nothing if the input does not match. */
export type Tracer = (start: Rule, input: string) => number[] | undefined;

/** A tag that leaves `~index` as its mark. */
export const tagFor = (index: number): Term => ({ kind: "tag", tag: index + 1 });

export function createTracer(
  grammar: Grammar,
  starts: readonly Rule[],
  settings: EncodingSettings,
  taggedBody: (rule: Rule) => Term,
): Tracer {
  const productions = orderProductions(
    grammar.rules.map((rule) => ({ rule, body: taggedBody(rule) })),
    starts.map(({ id }) => id),
  );
  const roots = starts.map((rule) => ({ rule, production: rule.id }));
  const machines = buildExtractors(productions, roots, buildRecognizers(grammar, starts, BUDGETS, true), BUDGETS);
  const { extractors } = packMachines(new Map(), machines, false);
  const network = extractors.get(starts[0]!)!.tables as unknown as GeneralTables;
  const networkOfUtf8 = { ...network, encoding: utf8 };
  const encodings = findEncodings(grammar, starts, settings);

  return (start, input) => {
    const encoding = encodings.get(start);
    const values = encoding === "octets" ? octetString(toOctets(input)) : input;
    const parse = generalDerives(encoding === "utf-8" ? networkOfUtf8 : network, extractors.get(start)!.entry!, values);
    return parse && complete(parse, ({ marks, top }) => [...marks.subarray(0, top)].reverse());
  };
}
