import { printable } from "../grammar/syntax/report.js";
import type { RuleDiff } from "../tools/diff/diff.js";
import type { TypeChange } from "../tools/diff/types.js";
import { toJson } from "./terminal.js";

export function describeRuleDiff(diff: RuleDiff): string {
  if (!diff.parse) return describeStrings(diff);
  const { input, before, after } = diff.parse;
  const [lost, gained] = [before, after].map((part) => part && `${part.rule} ${toJson(part.text)}`);
  const change =
    lost && gained ? `has ${gained} in place of ${lost}` : lost ? `no longer has ${lost}` : `now has ${gained}`;
  const strings = diff.verdict === "same" ? `${diff.rule}: same strings (proven)` : describeStrings(diff);
  return `${strings}; the parse of ${toJson(input)} ${change}`;
}

function describeStrings({ rule, newRule, verdict, proven, gained, lost }: RuleDiff): string {
  const name = newRule ? `${rule} -> ${newRule}` : rule;
  if (verdict === "incomplete") return `${name}: not compared, since it reaches an error`;
  if (verdict === "unknown") return `${name}: unknown: a bounded search found no difference, which is no proof`;
  if (verdict === "same") return `${name}: same (proven)`;
  const strings = [
    ...(gained === undefined ? [] : [`gains ${toJson(gained)}`]),
    ...(lost === undefined ? [] : [`loses ${toJson(lost)}`]),
  ];
  const doubt = proven
    ? ""
    : ` (a bounded search found nothing ${gained === undefined ? "gained" : "lost"}, which is no proof)`;
  return `${name}: ${[verdict, ...strings].join(", ")}${doubt}`;
}

export function describeTypeChanges(changes: readonly TypeChange[]): string[] {
  return changes.flatMap(({ type, added, removed }) => [
    `type ${type}:`,
    ...removed.map((line) => `  - ${printable(line)}`),
    ...added.map((line) => `  + ${printable(line)}`),
  ]);
}
