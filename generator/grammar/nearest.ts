import { distance } from "fastest-levenshtein";

/** Longer than any name that a person types; the distance takes quadratic time. */
const LONGEST_NAME = 200;

const letters = (name: string): string => [...name].sort().join("");

/** Two letters swapped are one slip of the fingers, though two edits. */
function typos(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  return edits === 2 && letters(typed) === letters(meant) ? 1 : edits;
}

/** A hint that names the candidate nearest to a mistyped name, if one is near enough to be what was meant. */
export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const typed = name.toLowerCase();
  let nearest: string | undefined;
  let bound = Math.min(Math.ceil(name.length / 4), name.length - 1, 3) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= bound) continue;
    const edits = typos(typed, candidate.toLowerCase());
    if (edits > 0 && edits < bound) [nearest, bound] = [candidate, edits];
  }
  return nearest && `did you mean "${nearest}"?`;
}
