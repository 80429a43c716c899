// A text box has only LF line ends, and most protocols want CRLF. So text of several lines is tried both ways.

import type { ParseError } from "../../../runtime/error.js";
import type { PageRule, Value } from "./rules.js";

export interface Attempt {
  readonly isCrlf: boolean;
  readonly input: string;
  /** It has either a result or an error. */
  readonly result?: Value;
  readonly error?: Error;
}

export const isMismatch = (error: unknown): error is ParseError => (error as Error | undefined)?.name === "ParseError";

export function attempt(rule: PageRule, text: string, isCrlf: boolean): Attempt {
  const input = isCrlf ? text.replaceAll("\n", "\r\n") : text;
  try {
    return { isCrlf, input, result: rule.parse(pageFolding.unfolded(input)) };
  } catch (error) {
    if (isMismatch(error)) Object.assign(error, { offset: pageFolding.offsetAsGiven(input, error.offset) });
    return { isCrlf, input, error: error as Error };
  }
}

/** The attempt with the other line ends, if it gets further into the text. To get far by a way that cannot match is no gain. */
export function betterThan(first: Attempt, rule: PageRule, text: string): Attempt | undefined {
  if (!isMismatch(first.error) || !text.includes("\n")) return undefined;
  if (rule.needsCrlf) return first.isCrlf ? undefined : attempt(rule, text, true);
  const other = attempt(rule, text, !first.isCrlf);
  return reach(other) > reach(first) ? other : undefined;
}

/** How much of the box's text is right. */
export function reach({ input, error }: Attempt): number {
  if (!error) return Infinity;
  return isMismatch(error) ? input.slice(0, error.offset).replaceAll("\r", "").length : 0;
}
