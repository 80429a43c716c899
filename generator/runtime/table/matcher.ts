import { END } from "../alphabet.js";
import { type Cursor, openCursor } from "../cursor.js";
import type { Mismatch } from "../error.js";
import type { Deriver, Matcher } from "../matcher.js";
import { mismatchInState, scanWhole } from "./engine.js";
import { advance, newScan, releaseScan, restartScan, type Scan, takeEnd } from "./scan.js";
import { FIRST_COLUMN, loadTable, type PackedTable, type Table } from "./table.js";
import { trace } from "./trace.js";

export class TableMatcher implements Matcher {
  offset = 0;
  private start = 0;
  private readonly table: Table;
  private readonly derive: Deriver | undefined;
  private readonly scan: Scan = newScan();

  /** A table that only recognizes comes with a way to derive what it finds. */
  constructor(packed: PackedTable, derive?: Deriver) {
    this.table = packed.loaded ?? loadTable(packed);
    this.derive = derive;
  }

  restart(offset: number): void {
    this.start = offset;
    this.offset = offset;
    restartScan(this.table, this.scan);
  }

  feed(piece: string, from: number, to: number): number {
    const reached = advance(this.table, this.scan, piece, from, to, this.offset - from);
    this.offset += reached - from;
    return reached;
  }

  canContinue(): boolean {
    const { cells, width } = this.table;
    const { state } = this.scan;
    for (let cell = state + FIRST_COLUMN + END + 1; cell < state + width; cell++) if (cells[cell] !== 0) return true;
    return false;
  }

  longest(text: string): Cursor | undefined {
    const { table, scan, start } = this;
    let end = this.offset;
    if (!takeEnd(table, scan, end)) {
      end = this.lastEnd(text);
      if (end < 0) return undefined;
      scanWhole(table, scan, text, start, end);
    }
    return this.derive ? this.derive(text, start, end) : trace(table, scan, openCursor(text, start, end));
  }

  mismatch(): Mismatch {
    return mismatchInState(this.table, this.scan.state, this.offset);
  }

  release(): void {
    releaseScan(this.scan);
  }

  /** Most matches end where the scan stops. Looking again for the others spares the loop a test at each character. */
  private lastEnd(text: string): number {
    const { table, scan } = this;
    restartScan(table, scan);
    let end = -1;
    for (let at = this.start; at < this.offset; at = advance(table, scan, text, at, at + 1, 0)) {
      if (table.cells[scan.state + FIRST_COLUMN + END] !== 0) end = at;
    }
    return end;
  }
}
