import { type GrammarInput, loadGrammar } from "../documents/load.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { assertUsable, diagnosticsFor, startRules } from "../grammar/select.js";
import { fail } from "../grammar/syntax/diagnostic.js";
import { readSource } from "./files.js";
import { reportDiagnostics } from "./terminal.js";

/** The options of every command that reads a grammar. */
export interface GrammarFlags {
  readonly rule?: string[];
  readonly import?: string[];
  readonly patch?: string[];
  readonly section?: string[];
  readonly lists?: "recipient" | "sender";
  readonly json?: boolean;
}

export const GRAMMAR_FLAGS = ["rule", "import", "patch", "section", "lists"] as const;

/** For a command that works on a grammar, or without one on the config: each way refuses the other's flags. */
export function refuseStrayFlags<Flags>(
  path: string | undefined,
  flags: Flags,
  forGrammar: readonly (keyof Flags & string)[],
  forConfig: readonly (keyof Flags & string)[],
): void {
  const stray = (path === undefined ? forGrammar : forConfig).find((flag) => flags[flag] !== undefined);
  if (stray) fail({ code: "usage", message: `--${stray} ${path === undefined ? "needs a" : "takes no"} grammar` });
}

export function readGrammarInput(path: string, flags: GrammarFlags): GrammarInput {
  return {
    grammar: readSource(path),
    imports: flags.import?.map(readSource),
    patches: flags.patch?.map(readSource),
    sections: flags.section,
    lists: flags.lists,
  };
}

export function readGrammar(path: string, flags: GrammarFlags): Promise<Grammar> {
  return loadGrammar(readGrammarInput(path, flags));
}

/** The one rule that a command works on. Its warnings and notes are shown, and its errors thrown. */
export function chooseStartRule(grammar: Grammar, flags: GrammarFlags): Rule {
  const starts = startRules(grammar, flags.rule ?? []);
  if (starts.length > 1) {
    fail({ code: "usage", message: "this command takes one start rule", hint: "give --rule once" });
  }
  assertUsable(grammar, starts);
  reportDiagnostics(diagnosticsFor(grammar, starts));
  return starts[0]!;
}
