import { type Algebra, partsOf, type Regular } from "../../grammar/regular.js";
import { obtain } from "../../support/maps.js";
import { isBalanced } from "../patterns/factor.js";
import { FOR_V8 } from "../patterns/flavors.js";
import { createWriter } from "../patterns/write.js";
import { CLOSE } from "../shape/model.js";

/** No shortcut is worth a longer expression: it costs more to ship and to compile than it saves. */
const LONGEST = 1600;

/** Tags stand between null characters, which the writer otherwise escapes, until they become groups. */
const TAG = /^\0(\d+)\0$/;

/** The source without anchors, and the captures of each group. Undefined if it is too long, or groups cannot hold its captures. */
export function writeShortcut(algebra: Algebra, whole: Regular): { source: string; groups: number[][] } | undefined {
  if (!fitsGroups(whole)) return undefined;
  const write = createWriter(FOR_V8, (tag) => `\0${tag}\0`);
  const source = write(algebra.itemsOf(hoistRuns(algebra, whole)));
  return source.length > LONGEST ? undefined : placeGroups(source);
}

/** A group holds a whole capture, and only one match of it. */
function fitsGroups(expr: Regular): boolean {
  if (!expr.hasTags || expr.kind === "tag") return true;
  if (expr.kind === "repeat" && expr.max > 1) return false;
  const parts = partsOf(expr);
  const nests = expr.kind === "sequence" ? isBalanced(parts) : parts.every((part) => isBalanced([part]));
  return nests && parts.every(fitsGroups);
}

/** `(?:a|bc)*` becomes `a*(?:bca*)*`, since a loop over a class needs no stack. Then `aa*` becomes `a+`. */
function hoistRuns(algebra: Algebra, whole: Regular): Regular {
  const known = new Map<Regular, Regular>();
  const anyOf = (item: Regular): Regular => algebra.repeat(0, Infinity, item);
  const hoist = (original: Regular): Regular =>
    obtain(known, original, () => {
      const expr = algebra.mapParts(original, hoist);
      if (expr.kind === "sequence") {
        const { items } = expr;
        const beginsRun = (index: number): boolean => index >= 0 && items[index + 1] === anyOf(items[index]!);
        return algebra.sequence(
          items.flatMap((item, index) =>
            beginsRun(index - 1) ? [] : beginsRun(index) ? algebra.repeat(1, Infinity, item) : item,
          ),
        );
      }
      const turns = expr.kind === "repeat" && expr.max === Infinity ? algebra.optionsOf(expr.item) : [];
      const single = turns.find((turn) => turn.kind === "literal");
      if (!single) return expr;
      const others = algebra.choice(turns.filter((turn) => turn !== single));
      return algebra.sequence([anyOf(single), anyOf(algebra.sequence([others, anyOf(single)]))]);
    });
  return hoist(whole);
}

/** Captures of the same text share a group. */
function placeGroups(source: string): { source: string; groups: number[][] } {
  const pieces = source.split(/(\0\d+\0)/).filter(Boolean);
  const tagAt = (index: number): number => Number(TAG.exec(pieces[index]!)?.[1]);
  const closes = new Map<number, number>();
  const open: number[] = [];
  for (const index of pieces.keys()) {
    if (tagAt(index) === CLOSE) closes.set(open.pop()!, index);
    else if (tagAt(index) > CLOSE) open.push(index);
  }
  const groups: number[][] = [];
  for (const [start, end] of [...closes].sort(([a], [b]) => a - b)) {
    const shares = closes.get(start - 1) === end + 1;
    if (!shares) groups.push([]);
    groups.at(-1)!.push(tagAt(start));
    [pieces[start], pieces[end]] = shares ? ["", ""] : ["(", ")"];
  }
  return { source: pieces.join(""), groups };
}
