import { printable, width } from "../../grammar/syntax/report.js";

interface Positioned {
  readonly start: number;
  readonly end: number;
}

/** A few screens. Nobody can follow the lines of a taller drawing. */
const MOST_ROWS = 200;

/** The input, and under it a bar for each component. Undefined where that would not fit the terminal. */
export function drawComponents(input: string, parse: (input: string) => unknown): string | undefined {
  const column = (offset: number): number => width(printable(input.slice(0, offset)));
  const terminalWidth = process.stdout.columns || 80;
  if (input.length > terminalWidth || column(input.length) > terminalWidth - 20) return undefined;
  const rows = [printable(input)];
  const draw = (value: Positioned, depth: number): void => {
    const fields = Object.entries(value).flatMap(([key, field]) =>
      [field].flat().flatMap((one) => (typeof one === "object" ? { key, one } : [])),
    );
    for (const { key, one } of fields.sort((a, b) => a.one.start - b.one.start)) {
      if (rows.length > MOST_ROWS) return;
      const bar = " ".repeat(column(one.start)) + ("─".repeat(column(one.end) - column(one.start)) || "·");
      rows.push(`${bar.padEnd(column(input.length) + 2)}${"  ".repeat(depth)}${key}`);
      draw(one, depth + 1);
    }
  };
  draw(parse(input) as Positioned, 0);
  return rows.length > MOST_ROWS ? undefined : rows.join("\n");
}
