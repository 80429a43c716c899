// Which rules a mismatch lies in, for `match` and the page. The network must give every rule a frame of its own.

import { BudgetError } from "../budget.js";
import { framesOpenAfter, type OpenFrame } from "./frames.js";
import type { PackedNetwork } from "./network.js";

/** A rule that has begun to match and could go on. */
export interface OpenRule {
  readonly rule: string;
  readonly start: number;
}

/** A frame for every rule costs about a microsecond a character, so longer prefixes get no answer. */
const LONGEST_EXPLAINED = 200_000;

/** This only words an error, so it gives up early on a very ambiguous input. */
const MOST_READINGS_TRIED = 50;
const MOST_READINGS = 3;

/** For each way to read a prefix, the rules that are open at its end, outermost first. `names` goes by entry. */
export function rulesOpenAfter(
  packed: PackedNetwork,
  entry: number,
  names: ReadonlyMap<number, string>,
  prefix: string,
): OpenRule[][] {
  if (prefix.length > LONGEST_EXPLAINED) return [];
  try {
    return readingsOf(new Set(framesOpenAfter(packed, entry, prefix)), names, prefix.length);
  } catch (error) {
    if (error instanceof BudgetError) return [];
    throw error;
  }
}

function readingsOf(frames: Set<OpenFrame>, names: ReadonlyMap<number, string>, end: number): OpenRule[][] {
  const readings = new Map<string, OpenRule[]>();
  for (const innermost of frames) {
    // A rule that has read nothing yet is not open, but each of its callers may be.
    if (innermost.start === end) {
      for (const caller of innermost.callers()) frames.add(caller);
      continue;
    }
    const open = rulesAround(innermost, names);
    readings.set(open.map(({ rule }) => `${rule} `).join(""), open);
    if (readings.size > MOST_READINGS_TRIED) break;
  }
  // A reading that only lets inner rules end adds nothing to the one in which they go on.
  const keys = [...readings.keys()];
  const deepest = keys.filter((key) => !keys.some((other) => other !== key && other.startsWith(key)));
  return deepest
    .map((key) => readings.get(key)!)
    .sort((a, b) => a.at(-1)!.start - b.at(-1)!.start)
    .slice(0, MOST_READINGS);
}

function rulesAround(innermost: OpenFrame, names: ReadonlyMap<number, string>): OpenRule[] {
  const open: OpenRule[] = [];
  for (let frame: OpenFrame | undefined = innermost; frame; ) {
    const rule = names.get(frame.entry);
    if (rule) open.push({ rule, start: frame.start });
    // The caller that opened a frame is older than it, where a left-recursive one is not.
    frame = frame.isRoot ? undefined : frame.callers().at(-1);
  }
  return open.reverse();
}
