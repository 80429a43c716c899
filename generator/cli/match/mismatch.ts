import type { Program } from "../../compiler/compile/program.js";
import type { Rule } from "../../grammar/model.js";
import { formatDiagnostic } from "../../grammar/syntax/report.js";
import type { Source } from "../../grammar/syntax/source.js";
import { mayMeanBytes, type ParseError } from "../../runtime/error.js";
import { unfolded } from "../../runtime/folding.js";
import { octetString, toOctets } from "../../runtime/octets.js";
import { obtain } from "../../support/maps.js";
import { createOpenRuleFinder, type OpenRule, type OpenRuleFinder } from "../../tools/explain.js";
import { shortChain } from "../../tools/page/browser/wording.js";
import { mismatchInWords } from "../../tools/page/mismatch.js";

const LONGEST_CHAIN = 10;

/** Finding the open rules costs far more than matching, so a flood of mismatches goes without. */
const MOST_EXPLAINED = 1000;

export type Explainer = (
  rule: Rule,
  input: Omit<Source, "text"> & { readonly text: string | Uint8Array },
  error: ParseError,
) => { readonly open: OpenRule[][]; describe(): string };

export function createExplainer({ grammar, settings }: Pick<Program, "grammar" | "settings">): Explainer {
  const finders = new Map<Rule, OpenRuleFinder>();
  let explained = 0;
  return (rule, input, error) => {
    const text = settings.octets ? octetString(toOctets(input.text)) : (input.text as string);
    const before = text.slice(0, error.offset);
    const isExplained = ++explained <= MOST_EXPLAINED && !isRefusal(error);
    const finder = isExplained && obtain(finders, rule, () => createOpenRuleFinder(grammar, rule, settings));
    const open = finder ? finder(settings.unfold ? unfolded(before) : before) : [];
    return { open, describe: () => describeMismatch({ ...input, text }, error, open) };
  };
}

function chain(open: readonly OpenRule[]): string {
  const names = open.map(({ rule }) => rule);
  return shortChain(names, LONGEST_CHAIN).join(" > ");
}

/** Whether the input matched, and a conversion then refused a value of it. */
const isRefusal = (error: ParseError): boolean => "cause" in error;

/** The input is on show here anyway, so what a converter threw may quote it. */
const whyRefused = ({ cause }: ParseError): string => (cause === undefined ? "" : ` (${cause})`);

/** The place with a caret, the rules that are open there, and what could come next. */
function describeMismatch(source: Source, error: ParseError, open: readonly OpenRule[][]): string {
  const { rule, offset, expected } = error;
  const span = { source, start: offset, end: offset + 1 };
  if (isRefusal(error))
    return formatDiagnostic({ severity: "error", code: "mismatch", message: error.message + whyRefused(error), span });
  const { found, wanted } = mismatchInWords(source.text, error);
  const message = `does not match ${rule}: unexpected ${found} at offset ${offset}`;
  return [
    formatDiagnostic({ severity: "error", code: "mismatch", message, span }),
    ...open.map((rules, index) => `  ${index ? "or in" : "in"}: ${chain(rules)}`),
    `  expected: ${wanted}`,
    ...(mayMeanBytes(source.text.codePointAt(offset), expected)
      ? ["  hint: if the grammar means bytes, give --encoding utf-8"]
      : []),
  ].join("\n");
}
