/** Reads `<any X except A, B or C>`, in the wordings that RFCs use. */

import { describedCharacters } from "./characters-prose.js";
import type { CharSet } from "./model.js";
import { readNumber, readString } from "./syntax/terminals.js";
import { type Definition, termsOf } from "./syntax/tree.js";

/** A rule, if one of these names is defined, or else these characters. */
export interface Operand {
  /** As written, and then in the singular: `CTLs`, `CTL`. */
  readonly names: readonly string[];
  readonly chars: readonly CharSet[] | undefined;
}

/** What any of `kept` matches and none of `excluded` does, and all that `restored` matches ("but including LWS"). */
export interface Exception {
  readonly kept: readonly Operand[];
  readonly excluded: readonly Operand[];
  readonly restored: readonly Operand[];
}

/** Room for a thousand reserved words. Longer prose is not tried, which bounds the time to read it. */
const LONGEST_EXCEPTION = 10_000;

/** A string, which may be a quotation mark itself, or a remark in parentheses. No keyword or comma counts inside one. */
const OPAQUE = /<">|"""|'"'|"[^"]*"|\([^()]*\)/g;

/** A full stop, or a pointer that adds nothing: "(see the grammar in Section 5)". */
const ENDING = /(?: \(see (?:(?:the )?grammar in )?section [\d.]+\))?\.?$/i;

const EXCEPT = /,? (?:but )?(?:except(?:ing| for)?|excluding|other than)(?: one of)? |,? but not /gi;
const INCLUDING = /,? (?:but|and|&) including /gi;
const SEPARATOR = /,? (?:and|or|nor|&) | ?, ?/gi;

const NAME = /^(?:\((?:US-)?ASCII\) )?([a-z][\w-]*?)('?s)?$/i;

export function readException(text: string): Exception | undefined {
  if (text.length > LONGEST_EXCEPTION) return undefined;
  const [before, after, ...more] = split(text.replace(ENDING, ""), EXCEPT);
  if (after === undefined || more.length > 0) return undefined;
  const [without, ...included] = split(after, INCLUDING);
  const [kept, excluded, restored] = [[before!], [without!], included].map(readOperands);
  // `<"{" and any char except ".">` leaves it open what the exception applies to.
  const isOneList = !/ any /i.test(masked(before!));
  return kept && excluded && restored && isOneList ? { kept, excluded, restored } : undefined;
}

/** Every name that the definition's `except` prose may mean. */
export function namesInExceptions({ body }: Definition): string[] {
  return termsOf(body)
    .flatMap((term) => (term.kind === "prose" && readException(term.text)) || [])
    .flatMap(({ kept, excluded, restored }) => [...kept, ...excluded, ...restored])
    .flatMap(({ names }) => names);
}

const masked = (text: string): string => text.replace(OPAQUE, (opaque) => "_".repeat(opaque.length));

function split(text: string, separator: RegExp): string[] {
  const cuts = [...masked(text).matchAll(separator)];
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => text.slice(start, cuts[index]?.index));
}

function readOperands(lists: readonly string[]): Operand[] | undefined {
  const operands = lists.flatMap((list) => split(list, SEPARATOR)).map(readOperand);
  return operands.every((operand) => operand !== undefined) ? operands : undefined;
}

export function readOperand(phrase: string): Operand | undefined {
  const text = phrase.trim().replace(/^(?:any|all)(?: (?:one|element) of(?! the))? /i, "");
  const [, stem, plural = ""] = NAME.exec(text) ?? [];
  const names = stem === undefined ? [] : [...new Set([plural.includes("'") ? stem : stem + plural, stem])];
  const chars = readLiteral(text);
  return names.length > 0 || chars ? { names, chars } : undefined;
}

function readLiteral(text: string): readonly CharSet[] | undefined {
  let isValid = true;
  const complain = (): void => {
    isValid = false;
  };
  const read = (): readonly CharSet[] | undefined => {
    if (/^(?:<">|""")$/.test(text)) return readNumber("%x22", complain);
    if (/^(?:%[si])?"[^"]*"$/i.test(text)) return readString(text, complain);
    if (/^%\S+$/.test(text)) return readNumber(text.replace(/^(%.)(\w+-)\1/, "$1$2"), complain);
    if (/^0x[\da-f]+$/i.test(text)) return readNumber(`%${text.slice(1)}`, complain);
    const set = describedCharacters(text);
    return set && [set];
  };
  const chars = read();
  return isValid ? chars : undefined;
}
