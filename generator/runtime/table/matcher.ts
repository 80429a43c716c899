import { END } from "../alphabet.js";
import type { Cursor } from "../cursor.js";
import type { Mismatch } from "../error.js";
import type { Deriver, Matcher } from "../matcher.js";
import { mismatchInState } from "./engine.js";
import { reopenSmallBlock, setLogAside } from "./log.js";
import { longestScanned } from "./longest.js";
import { advance, newScan, releaseScan, restartScan } from "./scan.js";
import type { Scan } from "./table.js";
import { FIRST_COLUMN, loadTable, type PackedTable, type Table } from "./table.js";

export class TableMatcher implements Matcher {
  offset = 0;
  readonly scan: Scan = newScan();
  private start = 0;
  private readonly table: Table;
  private readonly derive: Deriver | undefined;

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
    if (this.scan.logged === 0) reopenSmallBlock(this.scan);
    const reached = advance(this.table, this.scan, piece, from, to, this.offset - from);
    this.offset += reached - from;
    return reached;
  }

  pause(): void {
    if (this.scan.logged > 0) setLogAside(this.scan);
  }

  canContinue(): boolean {
    const { cells, width } = this.table;
    const { state } = this.scan;
    for (let cell = state + FIRST_COLUMN + END + 1; cell < state + width; cell++) if (cells[cell] !== 0) return true;
    return false;
  }

  stateKey(): string {
    return `${this.scan.state} ${this.scan.count}`;
  }

  longest(text: string): Cursor | undefined {
    const { lowest } = this.scan;
    const cursor = longestScanned(this.table, this.scan, text, this.start, this.offset, this.derive);
    // It may have read the text again from the start.
    this.scan.lowest = lowest;
    return cursor;
  }

  mismatch(): Mismatch {
    return mismatchInState(this.table, this.scan.state, this.offset);
  }

  release(): void {
    releaseScan(this.scan);
  }
}
