import { compile } from "../../compiler/compile/compile.js";
import { inspect } from "../../tools/inspect/inspect.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { chooseStartRule, type GrammarFlags, readGrammar } from "../grammar.js";
import { print } from "../terminal.js";

export async function run(path: string, flags: GrammarFlags): Promise<ExitCode> {
  const grammar = await readGrammar(path, flags);
  print(inspect(compile(grammar, { rules: [chooseStartRule(grammar, flags)] })));
  return EXIT.yes;
}
