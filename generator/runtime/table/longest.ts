import { type Cursor, openCursor } from "../cursor.js";
import type { Deriver } from "../matcher.js";
import { scanWhole, sharedScan } from "./engine.js";
import { advance, releaseScan, restartScan, takeEnd } from "./scan.js";
import type { Scan } from "./table.js";
import { loadTable, type PackedTable, type Table } from "./table.js";
import { trace } from "./trace.js";

/** The first parse of the longest match from `start`. A table that only recognizes comes with a way to derive that. */
export function tableLongest(packed: PackedTable, input: string, start: number, derive?: Deriver): Cursor | undefined {
  const table = packed.loaded ?? loadTable(packed);
  restartScan(table, sharedScan);
  const stop = advance(table, sharedScan, input, start, input.length, 0);
  const cursor = longestScanned(table, sharedScan, input, start, stop, derive);
  releaseScan(sharedScan);
  return cursor;
}

/** The same, once a scan has read from `start` to `stop`. Without a match, the scan is left as it was. */
export function longestScanned(
  table: Table,
  scan: Scan,
  text: string,
  start: number,
  stop: number,
  derive: Deriver | undefined,
): Cursor | undefined {
  let end = stop;
  if (!takeEnd(table, scan, stop)) {
    // Most matches end where the scan stops. Looking again for the others spares the loop a test at each character.
    restartScan(table, scan);
    end = -1;
    for (let at = start; at < stop; at = advance(table, scan, text, at, at + 1, 0)) {
      if (takeEnd(table, scan, at)) end = at;
    }
    if (end < 0) return undefined;
    scanWhole(table, scan, text, start, end);
  }
  return derive ? derive(text, start, end) : trace(table, scan, openCursor(text, start, end));
}
