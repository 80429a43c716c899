import { budget } from "../budget.js";
import type { Cursor } from "../cursor.js";
import type { Mismatch } from "../error.js";
import type { Deriver, Matcher } from "../matcher.js";
import { longestScanned } from "../table/longest.js";
import { advance, newScan } from "../table/scan.js";
import type { Scan } from "../table/table.js";
import { Chart } from "./chart.js";
import { keyOfChart } from "./chart-key.js";
import { chartMismatch, type GeneralTables, lazyMismatch, lazyTableOf } from "./engine.js";
import { type LazyState, type LazyTable, prepareLazyTable, rowFor, stateAt } from "./lazy-table.js";
import { findReaders } from "./readings.js";
import { openSearch } from "./search.js";

/** A chart loads its input in blocks that grow from this size, so that little beyond the match is looked at. */
const FIRST_BLOCK = 64;

/** The recognizer finds where the match ends, and `derive` then parses that much. */
export class GeneralMatcher implements Matcher {
  offset = 0;
  private start = 0;
  private readonly packed: GeneralTables;
  private readonly entry: number;
  private readonly derive: Deriver;
  private readonly scan: Scan = newScan();
  private state: LazyState | undefined;
  /** What the lazy table has taken, which the chart reads again if it has to take over. */
  private taken = "";
  private chart: Chart | undefined;

  constructor(packed: GeneralTables, entry: number, derive: Deriver) {
    this.packed = packed;
    this.entry = entry;
    this.derive = derive;
  }

  restart(offset: number): void {
    this.start = offset;
    this.offset = offset;
    this.release();
  }

  feed(piece: string, from: number, to: number): number {
    if (this.chart) return this.feedChart(this.chart, piece, from, to);
    const table = this.resume(to - from);
    const reached = advance(table, this.scan, piece, from, to, 0);
    this.state = stateAt(table, this.scan.state);
    if (table.isLost || this.state.isPartial) return this.feedChart(this.openChart(), piece, from, to);
    this.taken += piece.slice(from, reached);
    this.offset += reached - from;
    return reached;
  }

  canContinue(): boolean {
    if (this.chart) return this.chart.openReads.length > 0;
    const table = this.resume(1);
    const state = stateAt(table, this.scan.state);
    if (state.canRead === undefined) {
      const { readings, isPartial } = findReaders(table, state.readings, table.network.anyColumn);
      if (isPartial && !readings.length) return this.openChart().openReads.length > 0;
      state.canRead = readings.length > 0;
    }
    return state.canRead;
  }

  stateKey(): string | undefined {
    return this.chart ? keyOfChart(this.chart) : this.state && String(this.state.id);
  }

  longest(text: string): Cursor | undefined {
    const { start, offset, derive } = this;
    if (!this.chart) {
      const table = this.resume(offset - start);
      const deriveIfSure: Deriver = (...match) => (table.isLost ? undefined : derive(...match));
      const cursor = longestScanned(table, this.scan, text, start, offset, deriveIfSure);
      if (!table.isLost) return cursor;
    }
    const { longestMatch, search } = this.openChart();
    return longestMatch < 0 ? undefined : derive(text, start, start + search.indexes.items[longestMatch]!);
  }

  mismatch(): Mismatch {
    const known = this.chart ? undefined : lazyMismatch(this.resume(1), this.scan, this.offset);
    if (known) return known;
    const { search, reach } = this.openChart();
    return { ...chartMismatch(search, this.entry, reach), offset: this.offset };
  }

  release(): void {
    this.state = undefined;
    this.taken = "";
    this.chart = undefined;
  }

  /** Other scans may have made the table forget its rows. */
  private resume(length: number): LazyTable {
    const { state, scan } = this;
    const steps = budget.steps + budget.stepsPerCharacter * length;
    const table = prepareLazyTable(lazyTableOf(this.packed, this.entry, false, Infinity), steps);
    if (!state) scan.state = table.width;
    else if (stateAt(table, scan.state) !== state) scan.state = rowFor(table, state.readings, state.isPartial);
    return table;
  }

  private openChart(): Chart {
    this.chart ??= new Chart(openSearch(this.packed, this.taken, 0, this.taken.length), this.entry, "probe").fill();
    return this.chart;
  }

  private feedChart(chart: Chart, piece: string, from: number, to: number): number {
    const { search } = chart;
    for (let at = from; at < to && chart.reach === search.length; chart.fill()) {
      at = search.load(piece, at, Math.min(to, at + FIRST_BLOCK + (search.length >> 1)));
    }
    const before = this.offset;
    this.offset = this.start + search.indexes.items[chart.reach]!;
    return from + this.offset - before;
  }
}
