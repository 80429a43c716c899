import { LIMITS } from "./limits.js";
import type { LiteralTerm } from "./tree.js";

/** Reports a mistake in the token being read. */
export type Complain = (code: string, message: string, hint?: string) => void;

type Chars = LiteralTerm["chars"];

export const LAST_CODE_POINT = 0x10ffff;

export const hex = (value: number): string => value.toString(16).toUpperCase().padStart(2, "0");

/** `"text"`, `%i"text"` or `%s"text"`. */
export function readString(token: string, complain: Complain): Chars {
  const [, prefix, text, quote] = /^(%.)?"([^"]*)(")?/.exec(token)!;
  const foreign = /[^ -~]/u.exec(text!)?.[0].codePointAt(0);
  if (!quote) complain("unclosed-string", "this string is not closed on its line", "a quote itself is DQUOTE or %x22");
  else if (foreign !== undefined) {
    const hint = `write %x${hex(foreign)} outside the quotes`;
    complain("bad-string", "a quoted string holds only printable ASCII", hint);
  }
  const foldsCase = prefix?.toLowerCase() !== "%s";
  return Array.from(text!, (char) => {
    const forms = foldsCase && /[A-Za-z]/.test(char) ? [char.toUpperCase(), char.toLowerCase()] : [char];
    return forms.map((form) => [form.charCodeAt(0), form.charCodeAt(0)]);
  });
}

const BASES = new Map([
  ["b", { radix: 2, digits: /^[01]+$/ }],
  ["d", { radix: 10, digits: /^\d+$/ }],
  ["x", { radix: 16, digits: /^[\da-f]+$/i }],
]);

/** `%x41`, `%x41-5A` or `%x0D.0A`, in any of the three bases. */
export function readNumber(token: string, complain: Complain): Chars {
  const base = BASES.get(token.charAt(1).toLowerCase());
  const isRange = token.includes("-");
  const parts = token.slice(2).split(isRange ? "-" : ".");
  if (!base || (isRange && parts.length > 2) || !parts.every((part) => base.digits.test(part))) {
    const hint = "write one value (%x41, %d65, %b1000001), a range (%x41-5A) or a series (%x0D.0A)";
    complain("bad-number", "this is not a numeric value", hint);
    return [];
  }
  const values = parts.map((part) => Number.parseInt(part, base.radix));
  if (values.some((value) => value > LAST_CODE_POINT)) {
    complain("value-too-large", "this value is beyond Unicode", "the last code point is %x10FFFF");
    return [];
  }
  if (!isRange) return values.map((value) => [[value, value]]);
  const [first, last] = values as [number, number];
  if (first <= last) return [[[first, last]]];
  complain("reversed-range", "this range runs backwards", `did you mean ${token.slice(0, 2)}${parts[1]}-${parts[0]}?`);
  return [];
}

/** `3`, `1*`, `*4` or `1#2`. */
export function readRepeat(token: string, complain: Complain): { kind: "repeat" | "list"; min: number; max: number } {
  const [low = "", sign, high = low] = token.split(/([*#])/);
  const min = Number(low);
  const max = high === "" ? Infinity : Number(high);
  if (Math.max(min, Number(high)) > LIMITS.repeatCount) {
    complain("limit", `a repeat count is at most ${LIMITS.repeatCount}`, "leave the maximum out for no bound");
  } else if (min > max) {
    complain("reversed-repeat", "this repeat's minimum is above its maximum", `did you mean ${high}${sign}${low}?`);
  }
  return { kind: sign === "#" ? "list" : "repeat", min, max };
}
