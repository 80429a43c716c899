import type { Cursor } from "../cursor.js";
import type { Mismatch } from "../error.js";
import type { Deriver, Matcher } from "../matcher.js";
import { Chart } from "./chart.js";
import { canRead, mismatchAtReach } from "./engine.js";
import { loadNetwork, type Network, type PackedNetwork } from "./network.js";
import { Search } from "./search.js";

/** Input is loaded in blocks that double from this size, so that little beyond the match is looked at. */
const FIRST_BLOCK = 64;

/** A chart finds where the match ends, and `derive` then parses that much. */
export class GeneralMatcher implements Matcher {
  offset = 0;
  private readonly network: Network;
  private readonly entry: number;
  private readonly derive: Deriver;
  private search = new Search();
  private chart: Chart | undefined;

  constructor(packed: PackedNetwork, entry: number, derive: Deriver) {
    this.network = packed.loaded ?? loadNetwork(packed);
    this.entry = entry;
    this.derive = derive;
  }

  restart(offset: number): void {
    this.offset = offset;
    this.search.restart(this.network, offset);
    this.chart = new Chart(this.search, this.entry, "probe");
    this.chart.fill(Infinity);
  }

  feed(piece: string, from: number, to: number): number {
    const { search, offset } = this;
    const chart = this.chart!;
    for (let at = from; at < to && chart.reach === search.length; ) {
      at = search.load(piece, at, Math.min(to, at + FIRST_BLOCK + search.length));
      chart.fill(Infinity);
    }
    this.offset = search.indexes.items[chart.reach]!;
    return from + this.offset - offset;
  }

  canContinue(): boolean {
    return this.chart!.openScans.some((scan) => canRead(this.network, scan));
  }

  longest(text: string): Cursor | undefined {
    const { longestMatch } = this.chart!;
    const { items } = this.search.indexes;
    return longestMatch < 0 ? undefined : this.derive(text, items[0]!, items[longestMatch]!);
  }

  mismatch(): Mismatch {
    return mismatchAtReach(this.search, this.entry, this.chart!.reach);
  }

  release(): void {
    this.chart = undefined;
    if (this.search.isTooLargeToKeep) this.search = new Search();
  }
}
