import { extractAbnf } from "../../documents/extract.js";
import { type GrammarInput, loadGrammar } from "../../documents/load.js";
import { extractResolved } from "../../tools/extract.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GrammarFlags, readGrammarInput } from "../grammar.js";
import { print, reportDiagnostics, toJson, warn } from "../terminal.js";

export async function run(path: string, flags: GrammarFlags & { examples?: boolean }): Promise<ExitCode> {
  const input = readGrammarInput(path, flags);
  if (flags.examples) return printExamples(input, flags.rule);
  const { abnf, diagnostics } =
    flags.rule || flags.patch ? extractResolved(await loadGrammar(input), flags.rule) : await extractAbnf(input);
  reportDiagnostics(diagnostics);
  print(abnf.trimEnd());
  return EXIT.yes;
}

async function printExamples(input: GrammarInput, rules: readonly string[] | undefined): Promise<ExitCode> {
  const { extractExamples } = await import("../../project/rfcs/examples.js");
  const cases = await extractExamples(input, rules);
  if (cases.length > 0) print(cases.map((one) => toJson(one)).join("\n"));
  else warn("found no examples");
  return cases.length > 0 ? EXIT.yes : EXIT.no;
}
