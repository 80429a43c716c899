import { extractResolved } from "../../analysis/extract.js";
import { extractAbnf } from "../../grammar/extract.js";
import { loadGrammar } from "../../grammar/load.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GrammarFlags, readGrammarInput } from "../grammar.js";
import { print, reportDiagnostics } from "../terminal.js";

export async function run(path: string, flags: GrammarFlags): Promise<ExitCode> {
  const input = readGrammarInput(path, flags);
  const { abnf, diagnostics } =
    flags.rule || flags.patch ? extractResolved(await loadGrammar(input), flags.rule) : await extractAbnf(input);
  reportDiagnostics(diagnostics);
  print(abnf.trimEnd());
  return EXIT.yes;
}
