import { type Diagnostic, DiagnosticError } from "../grammar/syntax/diagnostic.js";
import { printable, printableLines } from "../grammar/syntax/report.js";
import type { Definition } from "../grammar/syntax/tree.js";
import type { FileRule } from "./definitions/duplicates.js";
import { type GrammarFile, readGrammarFile } from "./definitions/file.js";
import { withNamesakesRenamed } from "./definitions/namesakes.js";
import { readProse } from "./definitions/prose.js";
import type { GrammarInput } from "./load.js";

export interface Extraction {
  /** An ABNF file with the document's rules in their order, each once. */
  readonly abnf: string;
  /** Warnings and notes: definitions that differ, and rules that are not valid ABNF. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Throws if the document has no ABNF to give. */
export async function extractAbnf({
  grammar,
  sections,
}: Pick<GrammarInput, "grammar" | "sections">): Promise<Extraction> {
  const file = await readGrammarFile(grammar, sections);
  if (file.failures.length > 0) throw new DiagnosticError([...file.failures, ...file.warnings]);
  const rules = [...file.rules.values()];
  const abnf = withNamesakesRenamed(rules.map((rule) => printRule(rule, file)).join("\n\n"), file.rules.keys());
  const errors = [...file.syntaxErrors, ...rules.flatMap(({ problems }) => problems)];
  return {
    abnf: `${printableLines(abnf.replace(/[^\S\n\t]/g, " "))}\n`,
    diagnostics: [
      ...file.warnings,
      ...errors.map((error) => ({ ...error, severity: "warning" as const })),
      ...rules.flatMap(({ notes }) => notes),
    ],
  };
}

/** Definitions that nothing decides between are all printed, so that the conflict is still there when it is loaded. */
function printRule({ base, increments, rivals, problems, notes }: FileRule, file: GrammarFile): string {
  const definitions = [...(base ? [base] : []), ...(notes.length > 0 ? [] : rivals), ...increments];
  const remarks = new Set([...problems, ...notes].map(({ message }) => `; Note: ${printable(message)}.`));
  return [...remarks, ...definitions.map((definition) => printDefinition(definition, file))].join("\n");
}

function printDefinition(definition: Definition, { references }: GrammarFile): string {
  const { name, incremental, preamble, errors, body } = definition;
  let { abnf } = definition;
  if (errors.length > 0) {
    // As prose it stops only the start rules that reach it, just as it does in the document.
    const standIn = /^[a-z][\w-]*$/i.test(name) ? `\n${name} ${incremental ? "=/" : "="} <not valid ABNF>` : "";
    return `; ${abnf.replaceAll("\n", "\n; ")}${standIn}`;
  }
  // An anchor means nothing away from the document's list of references.
  const anchor = readProse(body, definition)?.citation;
  const cited = anchor && references.get(anchor.toLowerCase());
  if (cited && cited !== anchor) abnf = abnf.replace(`[${anchor}]`, () => `[${cited}]`);
  return preamble ? `${preamble}\n${abnf}` : abnf;
}
