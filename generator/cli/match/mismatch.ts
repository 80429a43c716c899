import type { OpenRule } from "../../analysis/explain.js";
import { describeExpected, nameCharacter, quoted, separatorAt, shortChain } from "../../page/browser/wording.js";
import { mayMeanBytes, type ParseError } from "../../runtime/error.js";
import { formatDiagnostic } from "../../syntax/report.js";
import type { Source } from "../../syntax/source.js";

const LONGEST_CHAIN = 10;

function chain(open: readonly OpenRule[]): string {
  const names = open.map(({ rule }) => rule);
  return shortChain(names, LONGEST_CHAIN).join(" > ");
}

function expectedInWords(expected: readonly string[]): string {
  const phrases = describeExpected(expected).map(({ words, characters }) =>
    [words, ...(characters.length === 1 ? characters.map(quoted) : characters)].join(" ").trim(),
  );
  return phrases.map((phrase, index) => separatorAt(index, phrases.length) + phrase).join("");
}

/** Whether the input matched, and a conversion then refused a value of it. */
export const isRefusal = (error: ParseError): boolean => "cause" in error;

/** The place with a caret, the rules that are open there, and what could come next. */
export function describeMismatch(source: Source, error: ParseError, open: readonly OpenRule[][]): string {
  const { rule, offset, expected } = error;
  const span = { source, start: offset, end: offset + 1 };
  if (isRefusal(error)) return formatDiagnostic({ severity: "error", code: "mismatch", message: error.message, span });
  const code = source.text.codePointAt(offset);
  const found = code === undefined ? "end of input" : nameCharacter(code);
  const message = `does not match ${rule}: unexpected ${found} at offset ${offset}`;
  return [
    formatDiagnostic({ severity: "error", code: "mismatch", message, span }),
    ...open.map((rules, index) => `  ${index ? "or in" : "in"}: ${chain(rules)}`),
    `  expected: ${expectedInWords(expected) || "nothing: the rule cannot match"}`,
    ...(mayMeanBytes(code, expected) ? ["  hint: if the grammar means bytes, give --encoding utf-8"] : []),
  ].join("\n");
}
