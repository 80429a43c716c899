import { fail } from "../../grammar/syntax/diagnostic.js";
import { printable } from "../../grammar/syntax/report.js";
import type { Erratum } from "./erratum.js";
import { definitionsIn } from "./quotation.js";
import { meaningOf, type RuleChange } from "./revise.js";

type Described = Omit<Erratum, "patch" | "rules">;

/**
 * One patch file for all these errata. One that gives no rule is a comment that says why.
 * Throws if two of them rewrite a rule differently and the later does not start from the earlier's wording.
 */
export function errataPatch(errata: readonly Described[]): string {
  const ordered = [...new Map(errata.map((erratum) => [erratum.id, erratum])).values()].sort((a, b) => a.id - b.id);
  const omitted = reconcile(ordered);
  return ordered
    .map((erratum) => {
      const rules = erratum.changes.map((change) => omitted.get(change) ?? change.abnf);
      return `${[describe(erratum), ...rules].join("\n\n")}\n`;
    })
    .join("\n");
}

/** The changes that another makes needless, each with the comment that stands in its place. */
function reconcile(errata: readonly Described[]): Map<RuleChange, string> {
  const omitted = new Map<RuleChange, string>();
  const inForce = new Map<string, { id: number; change: RuleChange; meaning: string }[]>();
  for (const { id, changes } of errata) {
    for (const change of changes) {
      const { name } = change;
      const meaning = definitionsIn(change.abnf).map(meaningOf).join();
      let earlier = inForce.get(name.toLowerCase()) ?? [];
      const twin = earlier.find((other) => other.meaning === meaning);
      if (twin) {
        omitted.set(change, comment(`"${name}" is as in erratum ${twin.id}.`));
        continue;
      }
      if (change.replaces) {
        for (const other of earlier) {
          if (!change.amends.includes(other.id)) conflict(name, other.id, id);
          omitted.set(other.change, comment(`"${name}" is corrected again by erratum ${id}.`));
        }
        earlier = [];
      }
      earlier.push({ id, change, meaning });
      inForce.set(name.toLowerCase(), earlier);
    }
  }
  return omitted;
}

function conflict(name: string, first: number, second: number): never {
  return fail({
    code: "conflicting-errata",
    message: `errata ${first} and ${second} change "${name}" in different ways`,
    hint: "print each with --id, and keep one or merge the two by hand",
  });
}

function describe({ rfc, id, status, section, outcome, remark, notes }: Described): string {
  const verdict = { "changes-rules": "", "no-rule": "Changes no rule", unreadable: "NOT APPLIED" }[outcome];
  return [
    comment(`${rfc} erratum ${id} (${status})${section && `, section ${section}`}`),
    comment(`https://www.rfc-editor.org/errata/eid${id}`),
    ...(verdict || remark ? [comment([verdict, remark].filter(Boolean).join(": "))] : []),
    ...(notes.trim() ? ["", ...notes.trim().split(/\r\n?|\n/)].map(comment) : []),
  ].join("\n");
}

/** Whatever the record holds, this is one line of comment. */
const comment = (text: string) => `; ${printable(text.replaceAll("\t", " "))}`.trimEnd();
