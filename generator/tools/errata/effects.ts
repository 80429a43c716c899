import { type GrammarInput, loadGrammar } from "../../documents/load.js";
import type { Grammar } from "../../grammar/model.js";
import { diagnosticsFor } from "../../grammar/select.js";
import { type Diagnostic, DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import { diffGrammars, type GrammarDiff } from "../diff/diff.js";
import type { Erratum } from "./erratum.js";

export interface JudgedErratum extends Erratum {
  /** What its patch does to the grammar. Undefined if it has none, or cannot be compared at all. */
  readonly effect: GrammarDiff | undefined;
  /** Why the effect on the rules that it changes cannot be told. */
  readonly problem: string | undefined;
}

const describe = ({ message, hint }: Diagnostic): string => (hint ? `${message}: ${hint}` : message);

/** The first error that the rules reach. */
function findProblem(grammars: readonly Grammar[], names: readonly string[]): string | undefined {
  const reached = grammars.flatMap((grammar) =>
    diagnosticsFor(
      grammar,
      grammar.rules.filter(({ name }) => names.includes(name)),
    ),
  );
  const error = reached.find(({ severity }) => severity === "error");
  return error && describe(error);
}

export function loadWithErratum(input: GrammarInput, { id, patch }: Erratum): Promise<Grammar> {
  return loadGrammar({ ...input, patches: [...(input.patches ?? []), { name: `erratum ${id}`, text: patch! }] });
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
    const after = await loadWithErratum(input, erratum);
    try {
      const effect = diffGrammars(before, after, { rules });
      const stuck = effect.rules.filter(
        ({ rule, verdict }) => verdict === "incomplete" && erratum.rules.includes(rule),
      );
      return {
        ...erratum,
        effect,
        problem: findProblem(
          [after, before],
          stuck.map(({ rule }) => rule),
        ),
      };
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      return { ...erratum, effect: undefined, problem: describe(error.diagnostics[0]!) };
    }
  };
  const judged: JudgedErratum[] = [];
  for (const erratum of errata) judged.push(await judge(erratum));
  return judged;
}
