import { type RegexOptions, toRegex } from "../../compiler/compile/pattern.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { chooseStartRule, type GrammarFlags, readGrammar } from "../grammar.js";
import { print, reportDiagnostics, showProgress } from "../terminal.js";

export async function run(path: string, flags: GrammarFlags & RegexOptions): Promise<ExitCode> {
  showProgress(`Reading ${path}`);
  const grammar = await readGrammar(path, flags);
  const { source, diagnostics } = toRegex(grammar, chooseStartRule(grammar, flags), flags);
  reportDiagnostics(diagnostics);
  print(source);
  return EXIT.yes;
}
