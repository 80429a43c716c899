import { LONGEST_STATE_KEY } from "../matcher.js";
import type { Chart } from "./chart.js";
import { CALLERS, COUNT, FRAME, LINK, NODE, NUMBERS } from "./records.js";

/**
 * All that decides what a probing chart can go on to match: its open reads, and the callers of each frame that those are
 * in. Frames are numbered as they are met, so the key does not depend on where they or the chart began.
 */
export function keyOfChart({ openReads, root, search }: Chart): string | undefined {
  const { items } = search.records;
  const frames = new Map([[root, 0]]);
  const parts: string[] = [];
  const adds = (node: number, item: number): boolean => {
    const frame = items[item + FRAME]!;
    if (!frames.has(frame)) frames.set(frame, frames.size);
    parts.push(`${node} ${items[item + COUNT]} ${frames.get(frame)}`);
    // An open number is known only by its position, which does depend on that.
    return items[item + NUMBERS] === 0 && parts.length <= LONGEST_STATE_KEY;
  };
  if (!openReads.every(({ move, item }) => adds(move.node, item))) return undefined;
  for (const frame of frames.keys()) {
    parts.push("callers");
    for (let caller = items[frame + CALLERS]!; caller; caller = items[caller + LINK]!) {
      if (!adds(items[caller + NODE]!, caller)) return undefined;
    }
  }
  return parts.join();
}
