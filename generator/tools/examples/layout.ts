// The ways in which documents lay a text out. Nothing in a figure says which one is used, so each gives a *spelling* of
// what is printed, and the grammar chooses among them.

import { type FigureLine, SPEAKER } from "../../documents/finding/figures.js";
import type { Excerpt } from "../../grammar/syntax/excerpt.js";

const CRLF = "\r\n";

export function slice({ source, text, offsets }: Excerpt, start: number, end: number = text.length): Excerpt {
  return { source, text: text.slice(start, end), offsets: Array.from(offsets).slice(start, end + 1) };
}

/** What is put between two parts, or after the last, stands in the source at the end of the one before. */
function join(parts: readonly Excerpt[], between: string, after = ""): Excerpt {
  const added = parts.map((_, index) => (index < parts.length - 1 ? between : after));
  const offsets = parts.flatMap(({ text, offsets }, index) =>
    Array.from({ length: text.length + added[index]!.length }, (_, at) => offsets[Math.min(at, text.length)]!),
  );
  const last = parts.at(-1)!;
  const text = parts.map((part, index) => part.text + added[index]).join("");
  return { source: last.source, text, offsets: [...offsets, last.offsets[last.text.length]!] };
}

const without = (excerpt: Excerpt, ending: RegExp): Excerpt => slice(excerpt, 0, ending.exec(excerpt.text)?.index);

/** A line end that is printed as such. */
const SHOWN_LINE_END = / *(?:<CRLF>|<CR><LF>|\\r\\n|\bCRLF)$/;

/** A line as it is sent, which may be printed on several. */
export interface Statement {
  readonly lines: readonly Excerpt[];
  /** As in `C:`, if it is part of a transcript. */
  readonly speaker: string | undefined;
}

/** A paragraph's statements, cut where the speaker changes. A line goes on in those that are further in, or that follow a backslash. */
export function turnsOf(paragraph: readonly FigureLine[]): Statement[][] {
  // On its own, `Server:` is a header field.
  const hasClient = paragraph.some(({ text }) => /^client:/i.test(text));
  const turns: { lines: Excerpt[]; speaker: string | undefined; margin: number }[][] = [];
  for (const line of paragraph) {
    const open = turns.at(-1)?.at(-1);
    const label = (!hasClient && /^server/i.test(line.text) ? undefined : SPEAKER.exec(line.text)?.[0]) ?? "";
    const speaker = label.trim() || open?.speaker;
    const said = without(slice(line, label.length), SHOWN_LINE_END);
    const indent = line.indent + label.length;
    // An arrow stands once before a whole message, and `C:` before each line that is sent.
    const isWrapped = open && !label && speaker && !speaker.includes("->") && indent > open.margin - speaker.length;
    const isField = !label && speaker && /^[A-Z][\w-]*: /.test(line.text) && indent <= open!.margin;
    if (!open || speaker !== open.speaker) turns.push([{ lines: [said], speaker, margin: indent }]);
    else if ((isWrapped && !isField) || indent > open.margin || open.lines.at(-1)!.text.endsWith("\\"))
      open.lines.push(said);
    else turns.at(-1)!.push({ lines: [said], speaker, margin: indent });
  }
  return turns;
}

/** A long line is broken at a blank, or anywhere at all, or is folded as the format itself allows. */
function unbroken(lines: readonly Excerpt[]): Excerpt[] {
  if (lines.length === 1) return [lines[0]!];
  const isMarked = lines.slice(0, -1).every(({ text }) => text.endsWith("\\"));
  const parts = isMarked ? lines.map((line) => without(line, /\\$/)) : lines;
  return (isMarked ? ["", " "] : [" ", "", `${CRLF} `]).map((between) => join(parts, between));
}

/** A remark beside an example is a comment, or stands well apart, or in brackets. The type of a DNS record is none. */
const REMARKS = [/ +(?:;|--|\/\/|#) +[A-Za-z].*$/s, / {3,}(?![A-Z]{2,5} )\S.*$/s, / +\([A-Za-z].*$/s];

/** The likeliest first. */
export function spellingsOfLine(lines: readonly Excerpt[]): Excerpt[] {
  const whole = unbroken(lines);
  // Plain words before a remark are more likely a heading than an example.
  const unremarked = REMARKS.map((remark) => without(whole[0]!, remark)).filter(
    ({ text }) => !/^(?:[A-Za-z ]*|[A-Z][a-z]+\d+)$/.test(text),
  );
  const bare = [...unremarked, ...whole].map((one) =>
    /^(?:"[^"]*"|'[^']*'|<[^<>]*>)[,.]?$/.test(one.text) ? without(slice(one, 1), /.[,.]?$/) : one,
  );
  const distinct = new Map([...whole, ...bare].map((one) => [one.text, one]));
  return [...distinct.values()].flatMap((one) => [one, join([one], "", CRLF)]);
}

/** Of a text of several lines. A header ends with an empty line, which is not seen where nothing follows. */
export function spellingsOfMessage(statements: readonly Statement[]): Excerpt[] {
  const ways = statements.map(({ lines }) => unbroken(lines));
  const count = ways.reduce((most, { length }) => Math.max(most, length), 0);
  return Array.from({ length: count }, (_, way) => ways.map((line) => line[way] ?? line[0]!)).flatMap((lines) => [
    ...["", CRLF, CRLF + CRLF].map((after) => join(lines, CRLF, after)),
    join(lines, "\n", "\n"),
  ]);
}

/** The empty line between two paragraphs of one message. */
export function emptyLineAfter({ lines, speaker }: Statement): Statement {
  const last = lines.at(-1)!;
  return { lines: [slice(last, last.text.length)], speaker };
}

/** Where the text of interest may begin in a line, and the name that the line gives it. */
export interface Beginning {
  readonly at: number;
  readonly name?: string | undefined;
}

/** What brings in an example on its own line: "e.g.", a bullet or a number. */
const LABEL = /^(?:[Ee]\.g\.,?|[o*-] |\(?\d\d?[.)]) *(?=\S)/;

/** In a transcript, a command or a reply may come after a tag or a status. */
const TAG = /^(?:\* \d+ |\d{3}[ -]|[^\s:]+ )/;

/** A header field, an attribute of SDP, or a property with parameters. */
const NAME = /^(?:a=)?([A-Za-z][\w-]*)(?:;[^:]*| ?):(?!:) */;

/** The data of a DNS record. */
const NAME_BEFORE_QUOTE = /(?<= )([A-Za-z][\w-]*) (?="[^"]*"$)/;

export function beginningsIn({ lines, speaker }: Statement): Beginning[] {
  const { text } = lines[0]!;
  const start = LABEL.exec(text)?.[0].length ?? 0;
  const rest = text.slice(start);
  const quoted = NAME_BEFORE_QUOTE.exec(text);
  const [tag, attribute, named] = [
    speaker || text.startsWith("* ") ? TAG.exec(text) : null,
    /^a=/.exec(rest),
    NAME.exec(rest),
  ];
  return [
    ...[...new Set([0, start, tag?.[0].length ?? 0, start + (attribute?.[0].length ?? 0)])].map((at) => ({ at })),
    ...(named ? [{ at: start + named[0].length, name: named[1] }] : []),
    ...(quoted ? [{ at: quoted.index + quoted[0].length, name: quoted[1] }] : []),
  ];
}

const CLOSERS: Readonly<Record<string, string>> = { '"': '"', "'": "'", "<": ">" };

/** Where a part of a line may start, at a word or at the punctuation before one, and where it ends at the latest. */
export function partsOf(text: string): [start: number, limit: number][] {
  return Array.from(text.matchAll(/(?<![\w-])[A-Za-z]|[;[(&?\\$ ](?=[A-Za-z])/g), ({ index }) => {
    const closer = CLOSERS[text[index - 1]!];
    const limit = closer ? text.indexOf(closer, index) : -1;
    return [index, limit < 0 ? text.length : limit];
  });
}
