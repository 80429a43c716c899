import { measure } from "../../compiler/terms/measure.js";
import { type Production, referencesIn, type Term } from "../../compiler/terms/terms.js";
import type { CharSet } from "../../grammar/model.js";
import { OFFSET_TAG } from "../../runtime/cursor.js";
import { reachable } from "../../support/cycles.js";

const isPlain = (code: number): boolean => code > 0x20 && code < 0x7f && !"-[\\]".includes(String.fromCharCode(code));

const printCode = (code: number): string => (isPlain(code) ? String.fromCharCode(code) : `\\x{${code.toString(16)}}`);

/** As in a regular expression: `[0-9a]`. */
export function printSet(set: CharSet): string {
  const ranges = set.map(([first, last]) =>
    first === last ? printCode(first) : `${printCode(first)}-${printCode(last)}`,
  );
  return `[${ranges.join("")}]`;
}

/** A tag as the mark that it asks for. */
export const printTag = (tag: number): string => (tag === OFFSET_TAG ? "<offset>" : `<option ${tag - 1}>`);

/** Nearly ABNF, with sets for literals, and the tags in angle brackets. */
function printTerm(productions: readonly Production[], term: Term): string {
  const print = (inner: Term): string => printTerm(productions, inner);
  switch (term.kind) {
    case "literal":
      return term.numberEdge ? `<${term.numberEdge.edge} number>` : term.chars.map(printSet).join("") || '""';
    case "tag":
      return printTag(term.tag);
    case "reference":
      return productions[term.rule]!.rule.name;
    case "sequence":
      return term.items.map(print).join(" ") || '""';
    case "choice":
      return `( ${term.items.map(print).join(" / ")} )`;
    case "repeat": {
      const bounds =
        term.times === undefined ? `${term.min || ""}*${term.max === Infinity ? "" : term.max}` : "<number>";
      return `${bounds}( ${print(term.item)} )`;
    }
  }
}

/** A line for each production that the start reaches and that has marks. */
export function printProductions(productions: readonly Production[], start: number): string[] {
  const { hasTags } = measure(productions, [start]);
  return reachable([start], (id) => referencesIn(productions[id]!.body))
    .reverse()
    .map((id) => productions[id]!)
    .filter(({ body }) => hasTags(body))
    .map(({ rule, body }) => `${rule.name} = ${printTerm(productions, body)}`);
}
