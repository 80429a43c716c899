/**
 * Many decisions show in the next character. In `path [ "?" query ]` the option was taken if a "?" comes next, since
 * nothing else can have one there. The builder can see that for itself, so the engine need not report it.
 */
import type { CharSet } from "../../grammar/model.js";
import { findFirsts } from "../terms/characters.js";
import type { Measures, Property } from "../terms/measure.js";
import { children, type Term } from "../terms/terms.js";

/** Of two options, this one was taken if and only if one of these characters comes next. */
export interface Sign {
  readonly kind: "sign";
  readonly option: number;
  readonly codes: readonly number[];
}

/** A set of characters, with a bit for each in ASCII and one for all others. */
export type Characters = bigint;

const ASCII = 128;

/** The end of the input counts as one of these. */
const OTHERS: Characters = 1n << BigInt(ASCII);

/** A longer test costs more than a mark. */
const MOST_CODES = 3;

export interface Neighbours {
  /** What a match that is not empty can begin with. */
  readonly first: Property<Characters>;
  /** What can come after a term that has tags, wherever it stands. */
  readonly after: Property<Characters>;
}

export function findNeighbours(measures: Measures, starts: readonly number[]): Neighbours {
  const firsts = findFirsts(measures);
  const first = (term: Term): Characters => charactersIn(firsts(term));

  const after = new Map<Term, Characters>();
  const pending = starts.map((start): [Term, Characters] => [measures.productions[start]!.body, OTHERS]);
  for (const [term, more] of pending) {
    const known = after.get(term);
    let next = (known ?? 0n) | more;
    if (next === known || !measures.hasTags(term)) continue;
    after.set(term, next);
    if (term.kind === "reference") pending.push([measures.productions[term.rule]!.body, next]);
    if (term.kind === "repeat" && term.max > 1) next |= first(term.item);
    for (const item of children(term).toReversed()) {
      pending.push([item, next]);
      if (term.kind === "sequence") next = first(item) | (measures.shortest(item) > 0 ? 0n : next);
    }
  }
  return { first, after: (term) => after.get(term)! };
}

function charactersIn(set: CharSet): Characters {
  const below = (code: number): Characters => (1n << BigInt(code)) - 1n;
  return set.reduce((all, [low, high]) => all | (below(Math.min(high, ASCII) + 1) ^ below(Math.min(low, ASCII))), 0n);
}

/** Takes what can come next under each option. */
export function signOf(options: readonly [Characters, Characters]): Sign | undefined {
  if (options[0] & options[1]) return undefined;
  const signs = options.flatMap((characters, option) => {
    const codes = [...characters.toString(2)].reverse().flatMap((bit, code) => (bit === "1" ? code : []));
    return codes.length > 0 && codes.length <= MOST_CODES && characters < OTHERS
      ? { kind: "sign" as const, option, codes }
      : [];
  });
  // The shorter test, or else that of option 1, which is "present" or "again".
  return signs.reverse().sort((a, b) => a.codes.length - b.codes.length)[0];
}
