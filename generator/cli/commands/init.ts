import { printable } from "../../grammar/syntax/report.js";
import { EXIT, type ExitCode } from "../defaults.js";
import type { GrammarFlags } from "../grammar.js";
import { init } from "../init.js";
import { print } from "../terminal.js";

export async function run(grammar: string | undefined, flags: GrammarFlags & { out?: string }): Promise<ExitCode> {
  const { out, rule: rules, import: imports, patch: patches, section: sections, lists } = flags;
  const written = await init({ grammar, out, rules, imports, patches, sections, lists });
  print([...written.map((path) => `wrote ${printable(path)}`), 'next: run "abnf2ts generate"'].join("\n"));
  return EXIT.yes;
}
