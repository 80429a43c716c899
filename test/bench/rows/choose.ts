import { skip } from "../report.js";
import { ROWS, type Row, type RowName } from "./rows.js";

/** The rows with these names, or else all. Those whose grammars are not at hand are reported and left out. */
export function chooseRows(names: string[], table: Record<string, Row> = ROWS): (Row & { name: RowName })[] {
  const all = Object.keys(table);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) {
    console.error(`There is no row "${unknown}". The rows are: ${all.join(", ")}.`);
    process.exit(2);
  }
  const rows = (names.length > 0 ? names : all).map((name) => ({ ...table[name], name }));
  const missing = rows.filter(({ available }) => !available);
  if (missing.length > 0) skip(`Each of ${missing.map(({ name }) => name).join(", ")}`);
  return rows.filter(({ available }) => available);
}
