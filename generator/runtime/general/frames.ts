// What a chart knows of the rules that are open at the end of its input. Only the generator's own tools ask.

import { Chart } from "./chart.js";
import type { PackedNetwork } from "./network.js";
import { CALLERS, FRAME, LINK, NODE, POSITION } from "./records.js";
import { openSearch } from "./search.js";

/** One use of a rule that has not ended. */
export interface OpenFrame {
  readonly entry: number;
  /** The string index at which it starts. */
  readonly start: number;
  /** The frames that call it, latest first. The last is the one that opened it. The start rule's may have none. */
  callers(): OpenFrame[];
  readonly isRoot: boolean;
}

/** The innermost frames that could read another character after the text. */
export function framesOpenAfter(packed: PackedNetwork, entry: number, text: string): OpenFrame[] {
  const search = openSearch(packed, text, 0, text.length);
  const chart = new Chart(search, entry, "probe").fill();
  const { items } = search.records;
  const known = new Map<number, OpenFrame>();
  const callersOf = (frame: number): OpenFrame[] => {
    const callers: OpenFrame[] = [];
    for (let caller = items[frame + CALLERS]!; caller; caller = items[caller + LINK]!) callers.push(frameOf(caller));
    return callers;
  };
  const frameOf = (item: number): OpenFrame => {
    const frame = items[item + FRAME]!;
    const open = known.get(frame) ?? {
      entry: items[frame + NODE]!,
      start: search.indexes.items[items[frame + POSITION]!]!,
      callers: () => callersOf(frame),
      isRoot: frame === chart.root,
    };
    known.set(frame, open);
    return open;
  };
  return chart.openReads.map(({ item }) => frameOf(item));
}
