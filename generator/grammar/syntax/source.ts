/** A file's text, under the name that diagnostics and generated headers show for it. */
export interface Source {
  readonly name: string;
  readonly text: string;
  /** For a text that is part of a stream: the number of its first line. */
  readonly firstLine?: number;
  /** Gives a file that this document includes, by its path from the document's folder. Throws `DiagnosticError`. */
  readonly include?: (path: string) => Source;
}

/** String indexes into the source as the user saved it, even where ABNF was found inside a larger document. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
  /** For ABNF in a document: its text without the markup and page breaks that the source has there. */
  readonly text?: string;
}

export const textAt = ({ source, start, end, text }: Span): string => text ?? source.text.slice(start, end);

/** The file name without folders or extension. */
export function stemOf({ name }: Source): string {
  return name
    .split(/[\\/]/)
    .at(-1)!
    .replace(/\.[^.]*$/, "");
}
