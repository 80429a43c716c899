import type { Cursor } from "../cursor.js";
import type { Mismatch } from "../error.js";
import type { Deriver, Matcher } from "../matcher.js";
import { Chart } from "./chart.js";
import { mismatchAtReach } from "./engine.js";
import { canRead, loadNetwork, type Network, type PackedNetwork } from "./network.js";
import { Search } from "./search.js";
import { loadBlock, Seeker } from "./seeker.js";

/**
 * A seeker settles most matches within their first piece. For the others a chart, which can wait for more input, finds
 * where the match ends, and `derive` then parses that much.
 */
export class GeneralMatcher implements Matcher {
  offset = 0;
  private readonly network: Network;
  private readonly entry: number;
  private readonly derive: Deriver;
  /** The rule's own extractor, if it has one. Seeking in that gives the parse as well. */
  private readonly extractor: Network | undefined;
  private readonly seekerEntry: number;
  private seeker = new Seeker(new Search());
  private isSettled = false;
  private chart: Chart | undefined;

  constructor(
    packed: PackedNetwork,
    entry: number,
    derive: Deriver,
    extractor?: PackedNetwork,
    seekerEntry: number = entry,
  ) {
    this.network = packed.loaded ?? loadNetwork(packed);
    this.entry = entry;
    this.derive = derive;
    this.extractor = extractor && (extractor.loaded ?? loadNetwork(extractor));
    this.seekerEntry = seekerEntry;
  }

  restart(offset: number): void {
    this.offset = offset;
    this.isSettled = false;
    this.chart = undefined;
  }

  feed(piece: string, from: number, to: number): number {
    if (this.isSettled) return from;
    const { seeker, offset } = this;
    const { search } = seeker;
    if (!this.chart) {
      search.restart(this.extractor ?? this.network, offset);
      this.isSettled = seeker.settles(this.seekerEntry, piece, from, to);
    }
    const reach = this.isSettled ? seeker.reach : this.fillChart(piece, from, to);
    this.offset = search.indexes.items[reach]!;
    return from + this.offset - offset;
  }

  canContinue(): boolean {
    return !this.isSettled && this.openChart().openScans.some(({ state }) => canRead(this.network, state));
  }

  longest(text: string): Cursor | undefined {
    const { seeker } = this;
    const end = this.isSettled ? seeker.end : this.openChart().longestMatch;
    if (end < 0) return undefined;
    const { items } = seeker.search.indexes;
    return (this.isSettled && this.extractor && seeker.toCursor(text)) || this.derive(text, items[0]!, items[end]!);
  }

  mismatch(): Mismatch {
    return mismatchAtReach(this.seeker.search, this.entry, this.openChart().reach);
  }

  release(): void {
    this.chart = undefined;
    if (this.seeker.search.isTooLargeToKeep) this.seeker = new Seeker(new Search());
  }

  private openChart(): Chart {
    if (!this.chart) {
      this.seeker.search.restart(this.network, this.offset);
      this.chart = new Chart(this.seeker.search, this.entry, "probe");
      this.chart.fill(Infinity);
    }
    return this.chart;
  }

  private fillChart(piece: string, from: number, to: number): number {
    const chart = this.openChart();
    for (let at = from; at < to && chart.reach === chart.search.length; ) {
      at = loadBlock(chart.search, piece, at, to);
      chart.fill(Infinity);
    }
    return chart.reach;
  }
}
