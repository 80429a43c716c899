import type { CsvFields, CsvRowFields } from "./parser.js";

export const csv = {
  decode({ text, row: rows }: CsvFields): string[][] {
    // A line end closes a row, and opens none.
    if (text === "" || text === "\uFEFF" || text.endsWith("\n") || text.endsWith("\r")) rows.pop();
    return rows;
  },
  encode: (rows: readonly string[][]): Pick<CsvFields, "row"> => ({ row: [...rows, [""]] }),
};

export const csvRow = {
  decode({ fields, broken }: CsvRowFields): string[] {
    if (broken !== undefined)
      throw new SyntaxError("a field has a stray quote or line end, or text after its closing quote");
    return fields;
  },
  encode: (fields: string[]): Pick<CsvRowFields, "fields"> => ({ fields }),
};
