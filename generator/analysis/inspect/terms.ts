import type { CharSet } from "../../grammar/model.js";
import { OFFSET_TAG } from "../../runtime/cursor.js";
import { reachable } from "../../support/cycles.js";
import { type Guard, HOLDS, type Production, referencesIn, type Term } from "../../terms/terms.js";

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

/** The shortest input on which a guard holds, which is enough to tell what it is about. */
function printGuard(guard: Guard): string {
  const examples = new Map([[0, ""]]);
  for (const [state, example] of examples) {
    if (state === HOLDS || guard[state]!.holdsAtEnd) return `<if ${JSON.stringify(example)}...>`;
    for (const { set, target } of guard[state]!.edges) {
      if (!examples.has(target)) examples.set(target, example + String.fromCodePoint(set.at(-1)![0]));
    }
  }
  return "<if never>";
}

/** Nearly ABNF, with sets for literals, and the tags and guards in angle brackets. */
export function printTerm(productions: readonly Production[], term: Term): string {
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
    case "choice": {
      const order = term.order ?? term.items.map((_, item) => ({ item, guards: [] }));
      return `( ${order.map(({ item, guards }) => [...guards.map(printGuard), print(term.items[item]!)].join(" ")).join(" / ")} )`;
    }
    case "repeat": {
      const bounds =
        term.times === undefined ? `${term.min || ""}*${term.max === Infinity ? "" : term.max}` : "<number>";
      const stops = term.stopsAt?.map((guard) => ` stopping first ${printGuard(guard)}`) ?? [];
      return `${bounds}( ${print(term.item)}${stops.join("")} )`;
    }
  }
}

/** A line for each production that the start reaches and that a pass has changed. */
export function printProductions(productions: readonly Production[], start: number): string[] {
  return reachable([start], (id) => referencesIn(productions[id]!.body))
    .reverse()
    .map((id) => productions[id]!)
    .filter(({ rule, body }) => body !== rule.body)
    .map(({ rule, body }) => `${rule.name} = ${printTerm(productions, body)}`);
}
