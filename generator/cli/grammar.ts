import { type GrammarInput, loadGrammar } from "../grammar/load.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { assertUsable, diagnosticsFor, startRules } from "../grammar/select.js";
import { fail } from "../syntax/diagnostic.js";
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
