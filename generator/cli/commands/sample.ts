import { compile } from "../../compiler/compile/compile.js";
import { createParsers } from "../../compiler/emit/in-memory.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { type SampleOptions, sample, sampleInvalid } from "../../tools/sample/sample.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { chooseStartRule, type GrammarFlags, readGrammar } from "../grammar.js";
import { print, reportDiagnostics, showProgress, toJson } from "../terminal.js";

export async function run(
  path: string,
  flags: GrammarFlags & SampleOptions & { invalid?: boolean; cases?: boolean },
): Promise<ExitCode> {
  showProgress(`Sampling ${path}`);
  const grammar = await readGrammar(path, flags);
  const rule = chooseStartRule(grammar, flags);
  const { texts, diagnostics } = flags.invalid
    ? sampleInvalid(grammar, rule, recognizerOf(grammar, rule, flags), flags)
    : sample(grammar, rule, flags);
  reportDiagnostics(diagnostics);
  const asCase = (input: string): object => ({ rule: rule.name, input, ...(flags.invalid && { matches: false }) });
  if (texts.length) print(texts.map((text) => toJson(flags.cases ? asCase(text) : text)).join("\n"));
  return EXIT.yes;
}

function recognizerOf(grammar: Grammar, rule: Rule, { encoding }: SampleOptions): (text: string) => boolean {
  const program = compile(grammar, { recognizers: [rule], encoding });
  return createParsers(program)[0]!.is;
}
