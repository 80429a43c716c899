import { budget } from "../budget.js";
import { type Cursor, openCursor } from "../cursor.js";
import type { Mismatch } from "../error.js";
import type { Deriver, Matcher } from "../matcher.js";
import { reopenSmallBlock, setLogAside } from "../table/log.js";
import { longestScanned } from "../table/longest.js";
import { advance, newScan, releaseScan, restartScan } from "../table/scan.js";
import type { Scan } from "../table/table.js";
import type { HistoryList } from "../table/trace.js";
import { Chart } from "./chart.js";
import { keyOfChart } from "./chart-key.js";
import { chartMismatch, type GeneralTables, generalMismatch, lazyTableOf, lazyTrace } from "./engine.js";
import { type LazyState, type LazyTable, prepareLazyTable, rowFor, stateAt } from "./lazy-table.js";
import { findReaders } from "./readings.js";
import { openSearch } from "./search.js";

/** A chart loads its input in blocks that grow from this size, so that little beyond the match is looked at. */
const FIRST_BLOCK = 64;

/**
 * The extractor's lazy table finds the end of a match and its marks at once. Where the rule has no extractor, or the table
 * cannot tell, the recognizer finds the end, and `derive` then parses that much.
 */
export class GeneralMatcher implements Matcher {
  offset = 0;
  readonly scan: Scan = newScan();
  private start = 0;
  private readonly packed: GeneralTables;
  private readonly entry: number;
  private readonly derive: Deriver;
  private readonly extractor: GeneralTables | undefined;
  private readonly tableEntry: number;
  private state: LazyState | undefined;
  /** Those that the scan's log refers to. */
  private histories: HistoryList | undefined;
  /** What the lazy table has taken, which the chart reads again if it has to take over. */
  private taken = "";
  private chart: Chart | undefined;

  constructor(
    packed: GeneralTables,
    entry: number,
    derive: Deriver,
    extractor?: GeneralTables,
    tableEntry: number = entry,
  ) {
    this.packed = packed;
    this.entry = entry;
    this.derive = derive;
    this.extractor = extractor;
    this.tableEntry = tableEntry;
  }

  get extraSteps(): number | undefined {
    return this.chart?.search.steps;
  }

  restart(offset: number): void {
    this.start = offset;
    this.offset = offset;
    this.release();
  }

  feed(piece: string, from: number, to: number): number {
    if (this.chart) return this.feedChart(this.chart, piece, from, to);
    const table = this.resume(to - from);
    if (this.scan.logged === 0) reopenSmallBlock(this.scan);
    const reached = advance(table, this.scan, piece, from, to, this.offset - from);
    this.state = stateAt(table, this.scan.state);
    if (table.isLost || this.state.isPartial) return this.feedChart(this.openChart(), piece, from, to);
    this.taken += piece.slice(from, reached);
    this.offset += reached - from;
    return reached;
  }

  pause(): void {
    if (this.scan.logged > 0) setLogAside(this.scan);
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
      const hasLog = table.derives && table.histories === this.histories;
      const deriveIfSure: Deriver = (_, from, to) => {
        if (table.isLost) return undefined;
        return hasLog ? lazyTrace(table, this.scan, openCursor(text, from, to)) : derive(text, from, to);
      };
      const cursor = longestScanned(table, this.scan, text, start, offset, deriveIfSure);
      if (!table.isLost) return cursor;
    }
    const { longestMatch, search } = this.openChart();
    return longestMatch < 0 ? undefined : derive(text, start, start + search.indexes.items[longestMatch]!);
  }

  mismatch(): Mismatch {
    const { chart, entry, offset } = this;
    const mismatch = chart
      ? chartMismatch(chart.search, entry, chart.reach)
      : generalMismatch(this.packed, entry, this.taken);
    return { ...mismatch, offset };
  }

  release(): void {
    this.state = undefined;
    this.taken = "";
    this.chart = undefined;
    releaseScan(this.scan);
  }

  /** Other scans may have made the table forget its rows. */
  private resume(length: number): LazyTable {
    const { state, scan, extractor, packed } = this;
    const steps = budget.steps + budget.stepsPerCharacter * length;
    const table = prepareLazyTable(lazyTableOf(extractor ?? packed, this.tableEntry, !!extractor, Infinity), steps);
    if (!state) {
      restartScan(table, scan);
      this.histories = table.histories;
    } else if (stateAt(table, scan.state) !== state) {
      scan.state = rowFor(table, state.readings, state.isPartial);
    }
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
