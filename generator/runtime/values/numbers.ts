import { codeAt, textAt } from "../strings.js";

export const digitAt = (input: string, at: number): number => codeAt(input, at) - 0x30;

/** For a rule of so few digits that it cannot be refused. */
export const digitsAt = (input: string, start: number, end: number): number => {
  let value = 0;
  for (let at = start; at < end; at++) value = value * 10 + digitAt(input, at);
  return value;
};

export const integerAt = (input: string, start: number, end: number): number | undefined => {
  const sign = codeAt(input, start);
  const first = sign === 0x2d || sign === 0x2b ? start + 1 : start;
  let value = 0;
  for (let at = first; at < end; at++) {
    const digit = codeAt(input, at) - 0x30;
    if (digit >>> 0 > 9) return undefined;
    value = value * 10 + digit;
  }
  if (first >= end || value > Number.MAX_SAFE_INTEGER) return undefined;
  // Unlike `-value`, this gives no negative zero.
  return sign === 0x2d ? 0 - value : value;
};

/** For protocols in which a huge number means "very many". */
export const clampedAt = (input: string, start: number, end: number): number | undefined =>
  integerAt(input, start, end) ?? safeLimitOf(textAt(input, start, end));

function safeLimitOf(text: string): number | undefined {
  if (!/^[+-]?\d+$/.test(text)) return undefined;
  return text[0] === "-" ? Number.MIN_SAFE_INTEGER : Number.MAX_SAFE_INTEGER;
}

/** For a rule of hexadecimal digits alone. */
export function hexadecimalAt(input: string, start: number, end: number): number | undefined {
  const value = Number.parseInt(textAt(input, start, end), 16);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** So many digits and their power of ten are both exact, so one division rounds as `Number` does. */
export const MOST_EXACT_DIGITS = 15;

export const numberAt = (input: string, start: number, end: number): number | undefined => {
  const first = codeAt(input, start) === 0x2d ? start + 1 : start;
  let digits = 0;
  let scale = 0;
  for (let at = first; at < end; at++) {
    const code = codeAt(input, at);
    if ((code - 0x30) >>> 0 <= 9 && at - first < MOST_EXACT_DIGITS) {
      digits = digits * 10 + (code - 0x30);
      scale *= 10;
    } else if (code === 0x2e && scale === 0 && end - first > 1) scale = 1;
    else return anyNumber(textAt(input, start, end));
  }
  if (first >= end) return undefined;
  const value = scale > 1 ? digits / scale : digits;
  return first > start ? -value : value;
};

function anyNumber(text: string): number | undefined {
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** The digits with each sign that they can have, and with ever more zeros before them, up to `width`. */
function* signedForms(isNegative: boolean, digits: string, width: number): Iterable<string> {
  for (let form = digits; form === digits || form.length <= width; form = `0${form}`) {
    if (isNegative) yield `-${form}`;
    else yield* [form, `+${form}`];
  }
}

export function* integerForms(value: number, width: number, radix: number): Iterable<string> {
  if (!Number.isSafeInteger(value)) return;
  const digits = Math.abs(value).toString(radix);
  for (const form of new Set([digits.toUpperCase(), digits])) yield* signedForms(value < 0, form, width);
  // `"-" 1*DIGIT` can say zero too.
  if (value === 0) yield* signedForms(true, digits, width);
}

/** No form rounds: a number with more decimals than its rule has cannot be written. */
export function* numberForms(value: number, width: number): Iterable<string> {
  if (!Number.isFinite(value)) return;
  const size = Math.abs(value);
  const [mantissa = "", power = ""] = size.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const point = Number(power) + 1;
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  const fraction = point > 0 ? digits.slice(point) : "0".repeat(-point) + digits;
  const forms = [String(size), fraction ? `${whole}.${fraction}` : whole];
  for (let places = fraction.length + 1; places <= Math.max(width, 1); places++) {
    forms.push(`${whole}.${fraction.padEnd(places, "0")}`);
  }
  if (whole === "0") forms.push(`.${fraction || 0}`);
  for (const scaled of [mantissa, mantissa.includes(".") ? mantissa : `${mantissa}.0`]) {
    for (const letter of "eE") forms.push(scaled + letter + power, scaled + letter + Number(power));
  }
  // Negative zero keeps its sign where the rule has one.
  for (const isNegative of Object.is(value, -0) ? [true, false] : [value < 0]) {
    for (const form of new Set(forms)) yield* signedForms(isNegative, form, width);
  }
}
