/**
 * Published documents cannot be mended, and many stray from ABNF in ways that leave no doubt of what is meant:
 * `year := 4 DIGIT` is `year = 4DIGIT`. Each such slip is rewritten here, before the reader sees it.
 */
import { type Edit, type Excerpt, edited, spanOf } from "../../grammar/syntax/excerpt.js";
import { PROSE } from "../../grammar/syntax/prose.js";

type Slip = readonly [written: RegExp, meant: (...parts: string[]) => string];

const hexOf = (char: string) => char.charCodeAt(0).toString(16).toUpperCase();

const valuesOf = (first: string, last?: string) => (last ? `%x${first}-${last}` : `%x${first}`);

const plainName = (name: string) => name.replace(/[.+]/g, "-");

/** Each is tried where a token starts. */
const SLIPS: readonly Slip[] = [
  // Not `b* c`, which may repeat b, nor `0 digit`, which may start with the digit 0.
  [/(?<=[\s(/|[=])(\d*[*#]\d*)\s+(?=[A-Za-z("<%[])/y, (repeat) => repeat],
  [/(?<=[\s(/|[=])(\d+) \* ?(?=[A-Za-z("<%[])/y, (least) => `${least}*`],
  [/(?<=[\s(/|[=])([2-9]|[1-9]\d) (?=\(|[A-Z]{3})/y, (count) => count],
  [/%x([\da-f]+)(?:-%x|\.\.(?:%x)?)([\da-f]+)\b/iy, valuesOf],
  // The 31 or 32 bits of ISO 10646, of which Unicode has kept only these.
  [/%x([\da-f]{1,5})-[7f]f{7}\b/iy, (first) => valuesOf(first, "10FFFF")],
  [/0x([\da-f]{2,6})(?:-(?:0x)?([\da-f]{2,6}))?(?![\w-])/iy, valuesOf],
  // With no base, only a letter shows that it is hexadecimal.
  [/%(?=[\d%-]*[a-f])(\d[\da-f])(?:-%?([\da-f]{2}))?(?![\w-])/iy, valuesOf],
  [/"(\d)" ?\.\. ?"(\d)"/y, (first, last) => `%x${hexOf(first)}-${hexOf(last)}`],
  // Whether 'a' also matches "A" is anybody's guess, so these have no letters.
  [/[`']([ !#-&(-@[-~])(?<![a-z])'/y, (char) => `"${char}"`],
  [/(?:'"'|""")(?=[\s)\]]|$)/y, () => "%x22"],
  [/\[([-+])\]/y, (sign) => `["${sign}"]`],
  // Escapes that the author's typesetter left in.
  [/\\"([^"\\\n]+)\\"/y, (text) => `"${text}"`],
  [/\\#/y, () => "#"],
  [/(?<![\w.+-])([a-z][\w-]*(?:[.+][\w-]+)+)/iy, plainName],
  // The full stop of the sentence that the rule ends.
  [/(?<=[")\]])\.(?=\s*$)/y, () => ""],
  // The end of a quotation that the rule ends.
  [/(?<=[\w)\]])"(?=\s*$)/y, () => ""],
  [/([/|])(?=[ \t]*;[ \t]*empty\s*$)/iy, (bar) => `${bar} ""`],
];

const TOKEN = new RegExp(String.raw`;.*|"[^"\n]*"?|'\w'|${PROSE}|<[^]*|%[\w.-]+|[a-z][\w-]*|\d+|\S`, "giy");

/** The comments above a rule, its name, and its operator. */
const HEAD = /^((?:;.*\n)*)(<[A-Za-z][\w-]*>|[^\s:=]+)(\s*)(:*=)\/?/;

/** Reads `name := …`, `name ::= …` and `<name> = …` as `name = …`. */
export function withPlainHead(excerpt: Excerpt): Excerpt {
  const [, above = "", name = "", blanks = "", operator = "="] = HEAD.exec(excerpt.text) ?? [];
  const at = above.length + name.length + blanks.length;
  const edits: Edit[] = [];
  if (name.startsWith("<")) edits.push({ start: above.length, end: at - blanks.length, text: name.slice(1, -1) });
  if (operator !== "=") edits.push({ start: at, end: at + operator.length, text: "=".padStart(operator.length) });
  return mended(excerpt, edits);
}

export function withoutSlips(excerpt: Excerpt): Excerpt {
  const { text } = excerpt;
  const [head = text, above = "", name = ""] = HEAD.exec(text) ?? [];
  const renaming = { start: above.length, end: above.length + name.length, text: plainName(name) };
  const edits: Edit[] = renaming.text === name ? [] : [renaming];
  for (let at = head.length; at < text.length; ) {
    const edit = slipAt(text, at);
    if (edit) edits.push(edit);
    TOKEN.lastIndex = at;
    at = edit?.end ?? (TOKEN.test(text) ? TOKEN.lastIndex : at + 1);
  }
  return mended(excerpt, edits);
}

function slipAt(text: string, start: number): Edit | undefined {
  for (const [written, meant] of SLIPS) {
    written.lastIndex = start;
    const match = written.exec(text);
    if (match) return { start, end: written.lastIndex, text: meant(...match.slice(1)) };
  }
  return undefined;
}

/** Reads a body that is only words, as in `uri = ; defined in RFC 1630`, as the prose `<defined in RFC 1630>`. */
export function asProse(excerpt: Excerpt): Excerpt {
  const start = HEAD.exec(excerpt.text)?.[0].length ?? excerpt.text.length;
  const body = excerpt.text.slice(start).trimEnd();
  const words = body
    .replace(/^\s*(;+|\/\/)|^\s*\{(?=[^{}]*\}$)|\}$/gm, " ")
    .replace(/<([\w-]+)>/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  // One word would be taken for the name of a rule.
  if (!words.includes(" ") || /[<>]/.test(words)) return excerpt;
  const blanks = body.length - body.trimStart().length;
  const edit = { start: start + blanks, end: start + body.length, text: `<${words}>` };
  return { ...edited(excerpt, [edit]), isInWords: true };
}

function mended(excerpt: Excerpt, edits: readonly Edit[]): Excerpt {
  const respellings = edits.map(({ start, end, text }) => ({
    written: excerpt.text.slice(start, end),
    meant: text.trimStart(),
    span: spanOf(excerpt, start, end),
  }));
  return { ...edited(excerpt, edits), respellings: [...(excerpt.respellings ?? []), ...respellings] };
}
