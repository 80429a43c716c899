import type { Diagnostic } from "./diagnostic.js";
import type { Source, Span } from "./source.js";

/** ABNF text taken from a source: a whole file, or one block of a document with page breaks and markup removed. */
export interface Excerpt {
  readonly source: Source;
  readonly text: string;
  /** The source offset of each index of `text`, and of its end. */
  readonly offsets: ArrayLike<number>;
  readonly section?: { readonly number: string; readonly title: string };
  /** The words that bring in the figure that it is in. */
  readonly leadIn?: string | undefined;
  /** Where `text` has ABNF in the place of what the document says. */
  readonly respellings?: readonly Respelling[];
  /** Whether the rule in it was printed as bare words, which `text` has as prose. */
  readonly isInWords?: true;
  /** Whether its document leaves the blanks between words unwritten. */
  readonly impliesBlanks?: true;
  /** Why the rule in it must not be used, though it may be valid ABNF. */
  readonly refusal?: Diagnostic;
}

/** Something that is not ABNF but has one meaning, such as `|`. */
export interface Respelling {
  /** "" for blanks that a document implies. */
  readonly written: string;
  /** The ABNF that it is read as. A name with `_` is read as it is written. */
  readonly meant: string;
  readonly span: Span;
}

/** Puts `text` in the place of an excerpt's text from `start` to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function wholeFile(source: Source): Excerpt {
  const offsets = new Uint32Array(source.text.length + 1).map((_, index) => index);
  return { source, text: source.text, offsets };
}

/** The edits are in order and do not overlap. New text stands in the source where the text that it replaces began. */
export function edited(excerpt: Excerpt, edits: readonly Edit[]): Excerpt {
  if (edits.length === 0) return excerpt;
  const offsets: number[] = [];
  let text = "";
  let copied = 0;
  const copyUpTo = (end: number) => {
    text += excerpt.text.slice(copied, end);
    while (copied < end) offsets.push(excerpt.offsets[copied++]!);
  };
  for (const edit of edits) {
    copyUpTo(edit.start);
    text += edit.text;
    while (offsets.length < text.length) offsets.push(excerpt.offsets[edit.start]!);
    copied = edit.end;
  }
  copyUpTo(excerpt.offsets.length);
  return { ...excerpt, text, offsets };
}

/** Where the excerpt's text from `start` to `end` stands in its source. */
export function spanOf({ source, text, offsets }: Excerpt, start: number, end: number): Span {
  const span = { source, start: offsets[start]!, end: offsets[end]! };
  return text === source.text ? span : { ...span, text: text.slice(start, end) };
}
