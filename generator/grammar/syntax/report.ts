import { eastAsianWidth } from "get-east-asian-width";
import { obtain } from "../../support/maps.js";
import type { Diagnostic } from "./diagnostic.js";
import type { Source, Span } from "./source.js";

/** Controls, format characters (bidi overrides among them), line separators and lone surrogates. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** How much of a long line is shown on each side of the caret. */
const REACH = 80;

/** Text that is safe to write to a terminal, on one line: anything else is spelled as an escape. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => {
    const digits = char.codePointAt(0)!.toString(16).toUpperCase();
    return digits.length > 4 ? `\\u{${digits}}` : `\\u${digits.padStart(4, "0")}`;
  });
}

/** As `printable`, but line feeds and tabs stay. */
export const printableLines = (text: string): string => text.replace(/[^\n\t]+/g, printable);

/** Both count from 1, and the column counts string indexes, as editors do. */
export function locate({ source, start }: Span): { line: number; column: number } {
  const starts = lineStarts(source);
  let low = 0;
  for (let high = starts.length; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (starts[middle]! <= start) low = middle;
    else high = middle;
  }
  return { line: low + (source.firstLine ?? 1), column: Math.max(start - starts[low]!, 0) + 1 };
}

/** The lines to show for a diagnostic, with no final line end. */
export function formatDiagnostic({ severity, message, span, hint, related = [] }: Diagnostic): string {
  return [
    ...entry(`${severity}: ${message}`, span),
    ...related.flatMap((other) => entry(`note: ${other.message}`, other.span)),
    ...(hint ? [`  hint: ${printable(hint)}`] : []),
  ].join("\n");
}

/** Its first line alone. */
export const formatBriefly = ({ severity, message, span }: Diagnostic): string =>
  entry(`${severity}: ${message}`, span)[0]!;

function entry(heading: string, span: Span | undefined): string[] {
  if (!span) return [printable(heading)];
  const { line, column } = locate(span);
  const { name, text } = span.source;
  const lineStart = span.start - (column - 1);
  const from = Math.max(lineStart, span.start - REACH);
  const rest = text.slice(span.start, span.start + REACH + 1).split(/[\r\n]/)[0]!;
  const before = (from > lineStart ? "…" : "") + text.slice(from, span.start);
  const marked = rest.slice(0, Math.min(span.end - span.start, REACH));
  const after = rest.slice(marked.length, REACH) + (rest.length > REACH ? "…" : "");
  const left = width(display(before));
  const carets = Math.max(width(display(before + marked)) - left, 1);
  return [
    printable(`${name}:${line}:${column}: ${heading}`),
    `  ${line} | ${display(before + marked + after)}`.trimEnd(),
    `  ${" ".repeat(String(line).length)} | ${" ".repeat(left)}${"^".repeat(carets)}`,
  ];
}

/** Tabs become blanks, so that the caret lines up wherever the terminal has its tab stops. */
function display(text: string): string {
  return text
    .split("\t")
    .map(printable)
    .reduce((line, part) => line + " ".repeat(8 - (width(line) % 8)) + part);
}

/** In a terminal's columns. */
export function width(text: string): number {
  return [...text.replace(/\p{M}/gu, "")].reduce((sum, char) => sum + eastAsianWidth(char.codePointAt(0)!), 0);
}

const lineStartsBySource = new WeakMap<Source, readonly number[]>();

function lineStarts(source: Source): readonly number[] {
  return obtain(lineStartsBySource, source, () => {
    const later = Array.from(source.text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length);
    return [source.text.startsWith("\uFEFF") ? 1 : 0, ...later];
  });
}
