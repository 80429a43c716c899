import { fail } from "../../grammar/syntax/diagnostic.js";
import { LIMITS } from "../../grammar/syntax/limits.js";
import type { Source } from "../../grammar/syntax/source.js";
import type { Candidate } from "./candidates.js";

/** Each line, tag and entity costs an object or more. The longest RFCs have a few tens of thousands. */
const MAX_PIECES = 500_000;

/** Elements are walked by recursion, which this keeps well within the stack. */
const MAX_DEPTH = 500;

export const checkLines = (source: Source): void => checkCount(source, /\r\n?|\n/g, "lines");

export const checkMarkup = (source: Source): void => checkCount(source, /[<&]/g, "tags and entities");

/** Bounds what the reader is asked to try. */
export function checkCandidates(source: Source, candidates: readonly Candidate[]): void {
  let length = 0;
  for (const { block, from, to } of candidates) {
    for (const line of block.lines.slice(from, to)) length += line.indent + line.text.length;
  }
  if (length > LIMITS.abnfLength) tooLarge(source, `${LIMITS.abnfLength} characters that look like ABNF`);
}

function checkCount(source: Source, pattern: RegExp, what: string): void {
  let count = 0;
  while (pattern.test(source.text)) checkPieces(source, ++count, what);
}

export function checkPieces(source: Source, count: number, what: string): void {
  if (count > MAX_PIECES) tooLarge(source, `${MAX_PIECES} ${what}`);
}

export function checkDepth(source: Source, depth: number): void {
  if (depth > MAX_DEPTH) tooLarge(source, `${MAX_DEPTH} levels of elements`);
}

export function tooLarge({ name }: Source, most: string): never {
  return fail({ code: "limit", message: `${name} is too large: a document has at most ${most}` });
}
