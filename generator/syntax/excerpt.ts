import type { Source, Span } from "./source.js";

/** ABNF text taken from a source: a whole file, or one block of a document with page breaks and markup removed. */
export interface Excerpt {
  readonly source: Source;
  readonly text: string;
  /** The source offset of each index of `text`, and of its end. */
  readonly offsets: ArrayLike<number>;
  readonly section?: { readonly number: string; readonly title: string };
}

export function wholeFile(source: Source): Excerpt {
  const offsets = new Uint32Array(source.text.length + 1).map((_, index) => index);
  return { source, text: source.text, offsets };
}

/** Where the excerpt's text from `start` to `end` stands in its source. */
export function spanOf({ source, text, offsets }: Excerpt, start: number, end: number): Span {
  const span = { source, start: offsets[start]!, end: offsets[end]! };
  return text === source.text ? span : { ...span, text: text.slice(start, end) };
}
