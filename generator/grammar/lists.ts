import { charsOf } from "./charset.js";
import type { Expr, Literal } from "./model.js";
import type { RepeatTerm } from "./syntax/tree.js";

/** A recipient also accepts empty elements, as in `a,,b`; a sender must not write them. */
export type ListForm = "recipient" | "sender";

const anyOf = (chars: string): Literal["chars"] => [charsOf(chars)];

const BLANK = anyOf("\t ");
const COMMA = anyOf(",");
const BLANK_OR_COMMA = anyOf("\t ,");
const FOLD = [...anyOf("\r"), ...anyOf("\n"), ...BLANK];

/**
 * Expands HTTP's `#` (RFC 9110, 5.6.1). The RFC's ABNF for recipients leaves the counts to its prose; here they hold,
 * and empty elements do not count. Blanks are literals, so a grammar needs no `OWS` rule.
 * With `folds`, a list may go on in an indented line, as in the documents that imply blanks (RFC 2616, 2.1).
 */
export function expandList({ min, max, span }: RepeatTerm, item: Expr, form: ListForm, folds: boolean): Expr {
  const sequence = (...items: Expr[]): Expr => ({ kind: "sequence", items, span });
  const repeat = (min: number, max: number, item: Expr): Expr => ({ kind: "repeat", min, max, item, span });
  const option = (item: Expr): Expr => repeat(0, 1, item);
  const oneOf = (chars: Literal["chars"]): Expr => ({ kind: "literal", chars, span });

  const element: Expr = { kind: "sequence", items: [item], listElement: true, span };
  const runOf = (chars: Literal["chars"]): Expr =>
    repeat(0, Infinity, folds ? { kind: "choice", items: [oneOf(chars), oneOf(FOLD)], span } : oneOf(chars));
  const blanks = runOf(BLANK);
  const comma = sequence(blanks, oneOf(COMMA), blanks);
  if (form === "recipient" && min === 0 && max === Infinity) {
    return sequence(option(element), repeat(0, Infinity, sequence(comma, option(element))));
  }

  const commas = sequence(blanks, oneOf(COMMA), runOf(BLANK_OR_COMMA));
  const separator = form === "sender" ? comma : commas;
  const padding = form === "sender" ? [] : [option(commas)];
  if (max === 0) return sequence(...padding);
  const more = max === 1 ? [] : [repeat(Math.max(min - 1, 0), max - 1, sequence(separator, element))];
  const elements = sequence(element, ...more, ...padding);
  return sequence(...padding, min === 0 ? option(elements) : elements);
}
