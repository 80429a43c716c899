import type { CharSet, Literal } from "../../grammar/model.js";
import { hex } from "../../grammar/syntax/terminals.js";

const isVisible = (code: number): boolean => code > 0x20 && code < 0x7f;

/** What a diagram calls a literal: in ABNF's notation, but with characters for numbers where they can be read. */
export function literalLabel({ chars }: Literal, written: string): string {
  const exact = chars.map(onlyValue);
  if (exact.every((code) => code !== undefined)) {
    if (!exact.every((code) => code === 0x20 || isVisible(code))) return `%x${exact.map(hex).join(".")}`;
    const text = exact.map((code) => String.fromCharCode(code)).join("");
    const quoted = text.includes('"') ? `'${text}'` : `"${text}"`;
    return /[A-Za-z]/.test(text) ? `%s${quoted}` : quoted;
  }
  // Only a quoted string has a letter in both cases.
  if (chars.length > 1 || isLetterInBothCases(chars[0]!)) return written.replace(/^%i/i, "");
  return chars[0]!.map(rangeLabel).join(" / ");
}

/** What to write on the way back round a loop. Nothing, if it may be taken any number of times. */
export function countLabel(min: number, max: number): string | undefined {
  if (max === Infinity) return min > 1 ? `${min} or more` : undefined;
  if (min === max) return `${min} times`;
  return min > 1 ? `${min} to ${max} times` : `up to ${max} times`;
}

function onlyValue(set: CharSet): number | undefined {
  return set.length === 1 && set[0]![0] === set[0]![1] ? set[0]![0] : undefined;
}

function isLetterInBothCases(set: CharSet): boolean {
  return set.length === 2 && /^([A-Z])\1{3}$/i.test(String.fromCodePoint(...set.flat()));
}

function rangeLabel([first, last]: CharSet[number]): string {
  const ends = first === last ? [first] : [first, last];
  const text = String.fromCodePoint(...ends);
  return /^(?:\d+|[A-Z]+|[a-z]+)$/.test(text) ? [...text].join("–") : `%x${ends.map(hex).join("-")}`;
}
