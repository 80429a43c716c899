import { type GrammarInput, loadGrammar } from "../../grammar/load.js";
import { DiagnosticError } from "../../syntax/diagnostic.js";
import { diffGrammars, type GrammarDiff } from "../diff/diff.js";
import type { Erratum } from "./erratum.js";

export interface JudgedErratum extends Erratum {
  /** What its patch does to the grammar. Undefined if it has none, or `problem` says why it cannot be told. */
  readonly effect: GrammarDiff | undefined;
  readonly problem: string | undefined;
}

/** Compares the grammar with and without each erratum: on the given rules, or else on all. */
export async function judgeErrata(
  input: GrammarInput,
  errata: readonly Erratum[],
  rules: readonly string[] = [],
): Promise<JudgedErratum[]> {
  const before = await loadGrammar(input);
  // A fault in the grammar itself is no erratum's.
  if (rules.length) diffGrammars(before, before, { rules });
  const judge = async (erratum: Erratum): Promise<JudgedErratum> => {
    if (erratum.patch === undefined) return { ...erratum, effect: undefined, problem: undefined };
    const patch = { name: `erratum ${erratum.id}`, text: erratum.patch };
    const after = await loadGrammar({ ...input, patches: [...(input.patches ?? []), patch] });
    try {
      return { ...erratum, effect: diffGrammars(before, after, { rules }), problem: undefined };
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      return { ...erratum, effect: undefined, problem: error.diagnostics[0]!.message };
    }
  };
  const judged: JudgedErratum[] = [];
  for (const erratum of errata) judged.push(await judge(erratum));
  return judged;
}
