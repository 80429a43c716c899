export interface Line {
  readonly start: number;
  /** Without trailing blanks or the line end. */
  readonly text: string;
  /** The length of the leading blanks, and the column that they reach. */
  readonly margin: number;
  readonly column: number;
  /** Whether a form feed stands before its text. */
  readonly startsPage: boolean;
}

const TAB_STOP = 8;

export const contentOf = (line: Line): string => line.text.slice(line.margin);

export function* linesOf(text: string): Generator<Line> {
  for (const { 1: whole = "", index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const line = whole.trimEnd();
    const blanks = whole.slice(0, whole.length - whole.trimStart().length);
    const margin = line ? blanks : "";
    yield {
      start: index,
      text: line,
      margin: margin.length,
      column: columnAfter(margin),
      startsPage: blanks.includes("\f"),
    };
  }
}

function columnAfter(blanks: string): number {
  let column = 0;
  for (const blank of blanks) {
    if (blank === "\t") column += TAB_STOP - (column % TAB_STOP);
    else if (blank !== "\uFEFF" && blank !== "\f") column++;
  }
  return column;
}
