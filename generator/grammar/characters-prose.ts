/**
 * Reads prose that describes a character, or a class of them: `<US-ASCII HT, horizontal-tab (9)>`.
 * Such prose says one thing in several ways. It is understood if every word is known and all the ways agree.
 */
import type { CharSet } from "./model.js";

const single = (code: number): CharSet => [[code, code]];

/** Each way to say which characters are meant. The first that matches is taken. */
const WAYS: readonly (readonly [RegExp, (match: RegExpExecArray) => CharSet])[] = [
  [/(?:HT|HTAB|(?:horizontal[ -])?tab)\b/iy, () => single(0x09)],
  [/(?:LF|line[ -]?feed)\b/iy, () => single(0x0a)],
  [/(?:CR|carriage[ -]return)\b/iy, () => single(0x0d)],
  [/(?:SP|space)\b/iy, () => single(0x20)],
  [/NULL?\b/iy, () => single(0x00)],
  [/DEL\b/iy, () => single(0x7f)],
  [/(?:dot|period|full stop)\b/iy, () => single(0x2e)],
  [/hyphen\b/iy, () => single(0x2d)],
  [/backslash\b/iy, () => single(0x5c)],
  [/double[ -]quot(?:e|ation)\b|'"'|"(?= |$)/iy, () => single(0x22)],
  [/upper[ -]?case letters?\b/iy, () => [[0x41, 0x5a]]],
  [/lower[ -]?case letters?\b/iy, () => [[0x61, 0x7a]]],
  [/(?:decimal )?digits?\b/iy, () => [[0x30, 0x39]]],
  [/"(.)" ?\.\. ?"(.)"|(?:(A)-(Z)|(a)-(z)|(0)-(9))\b/y, (match) => rangeOf(match.slice(1).join(""))],
  [/[0%]x([\da-f]{2})\b|([\da-f]{2}) hexadecimal\b/iy, ([, a, b]) => single(Number.parseInt((a ?? b)!, 16))],
  // A bare number could be a count, as in "2 digits".
  [/(?<=\(|decimal |code |ASCII )\d{1,3}\b(?! ?-)/iy, ([digits]) => single(Number(digits))],
];

const rangeOf = (ends: string): CharSet => [[ends.charCodeAt(0), ends.charCodeAt(1)]];

const FILLER = /[ ,()]+|(?:an?|any|the|(?:US[ -])?ASCII|coded?|character|mark|decimal(?! digit))(?![\w-])/iy;

const WHOLE_CLASSES: readonly (readonly [RegExp, CharSet])[] = [
  [/^(?:any )?(?:one of the 128 )?(?:US[ -])?ASCII characters?$/i, [[0x00, 0x7f]]],
  [/^(?:any )?8-bit (?:octet|byte)$/i, [[0x00, 0xff]]],
];

/** `<any octet with decimal value of 33 through 60 inclusive, and 62 through 126>` */
const BY_VALUE = /^any (?:octet|byte|(?:(?:US[ -])?ASCII )?character) with (?:a )?decimal values? (?:of|from) (.+)$/i;
const VALUES = /^(\d{1,3})(?: (?:through|to) (\d{1,3})(?: inclusive)?)?$/;

function listedValues(list: string): CharSet | undefined {
  const ranges: [number, number][] = [];
  for (const item of list.split(/,? (?:and|or) |, /)) {
    const [, first, last = first] = VALUES.exec(item) ?? [];
    const range: [number, number] = [Number(first), Number(last)];
    const isInOrder = (ranges.at(-1)?.[1] ?? -2) + 1 < range[0] && range[0] <= range[1] && range[1] <= 0xff;
    if (!isInOrder) return undefined;
    ranges.push(range);
  }
  return ranges;
}

/** The character that a name in capitals, such as `TAB`, stands for. */
export function characterNamed(name: string): number | undefined {
  const [[first, last] = []] = (name === name.toUpperCase() && describedCharacters(name)) || [];
  return first === last ? first : undefined;
}

export function describedCharacters(text: string): CharSet | undefined {
  const values = BY_VALUE.exec(text)?.[1];
  if (values) return listedValues(values);
  const whole = WHOLE_CLASSES.find(([pattern]) => pattern.test(text));
  if (whole) return whole[1];
  let meant: CharSet | undefined;
  for (let at = 0; at < text.length; ) {
    const matchHere = (pattern: RegExp): RegExpExecArray | null => {
      pattern.lastIndex = at;
      return pattern.exec(text);
    };
    const way = WAYS.find(([pattern]) => matchHere(pattern));
    const match = matchHere(way?.[0] ?? FILLER);
    if (!match) return undefined;
    const set = way?.[1](match);
    if (set && (set[0]![0] > set[0]![1] || String(meant ?? set) !== String(set))) return undefined;
    meant ??= set;
    at += match[0].length;
  }
  return meant;
}
