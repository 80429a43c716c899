// The catalog's formats, values against values. Most take their library and inputs from the row of their RFC's grammar.

import { fromCatalog } from "./parsers.js";
import { ROWS, type Row } from "./rows.js";

/** `changes` may name another start `rule`, `library` or `sets`. */
const format = (name: string, floor: number, { library, sets }: Partial<Row>, changes?: Partial<Row>): Row => ({
  ...fromCatalog(name),
  library,
  sets,
  floor,
  ...changes,
});

const FORMATS = [format("content-type", 0.9, ROWS["media-type"])];

export const FORMAT_ROWS = Object.fromEntries(FORMATS.map((row) => [row.id, row]));
