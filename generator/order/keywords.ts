/**
 * A keyword beats a catch-all. Given two options of a decision, this finds the input on which the later one should be
 * tried first: where both can read the same lead-in, and then the later can spell a whole word that the earlier can
 * only take as text. In
 *
 *   offer = word *( ";" word "=" word ) [ ";" "rank=" 1*DIGIT ]
 *
 * the repeat should stop, if it can, where ";rank" and a boundary come next.
 *
 * The search follows both options at once, a mark or a word at a time.
 */
import { difference, intersection, union } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { reachable } from "../support/cycles.js";
import { append, obtain } from "../support/maps.js";
import type { Guard } from "../terms/terms.js";
import { buildGuard, type GuardSource, HOLDING, only } from "./guard.js";
import type { Outlook } from "./outlook.js";
import { HYPHEN, PUNCTUATION, WORD_CHARACTERS } from "./words.js";

/** The keyword is one of this many words after the decision. */
const WORDS_AHEAD = 3;

/** The most pairs of outlooks that one search visits, nearest first. */
const MOST_CONTESTS = 32;

/** Where the two options stand after the same lead-in. */
interface Contest {
  readonly id: number;
  readonly earlier: Outlook;
  readonly later: Outlook;
  readonly words: number;
  /** A word can start only between words. */
  readonly position: "between words" | "after text" | "after a keyword" | "in a word";
  readonly afterMark: Map<number, Contest>;
  readonly afterKeyword: Map<string, Outcome>;
  afterOtherWord: Contest | undefined;
}

/** The later option wins if one of `boundary` follows the word; or the contest goes on; or the order stays. */
type Outcome = Win | Contest | undefined;

interface Win {
  readonly boundary: CharSet;
  /** Whether the end of the input is a boundary too. */
  readonly atEnd: boolean;
  /** Where the contest stands if another mark follows. */
  readonly otherwise?: Contest | undefined;
}

const isWin = (outcome: Outcome): outcome is Win => outcome !== undefined && "boundary" in outcome;

export interface Rivals {
  readonly earlier: Outlook;
  readonly later: Outlook;
  /** Whether a word can start at the decision. */
  readonly canStartWord: boolean;
  /** Whether the lead-in may have words that are no keywords. */
  readonly passesText: boolean;
}

export function keywordGuard(rivals: Rivals): Guard | undefined {
  const contests = explore(rivals);
  const sources = new Map<number, number[]>();
  for (const { id, afterMark, afterKeyword, afterOtherWord } of contests) {
    for (const outcome of [...afterMark.values(), ...afterKeyword.values(), afterOtherWord]) {
      const next = isWin(outcome) ? outcome.otherwise : outcome;
      if (next) append(sources, next.id, id);
    }
  }
  const winning = contests.filter(({ afterKeyword }) => [...afterKeyword.values()].some(isWin)).map(({ id }) => id);
  if (!winning.length) return undefined;
  const useful = new Set(reachable(winning, (id) => sources.get(id) ?? []));
  return buildGuard(contestSource(contests[0]!, ({ id }) => useful.has(id)));
}

function explore(rivals: Rivals): Contest[] {
  const contests = new Map<string, Contest>();
  const contestOf = (
    earlier: Outlook | undefined,
    later: Outlook | undefined,
    words: number,
    position: Contest["position"],
  ): Contest | undefined => {
    if (!earlier || !later || earlier === later || words === WORDS_AHEAD) return undefined;
    const key = `${earlier.id} ${later.id} ${words} ${position}`;
    if (!contests.has(key) && contests.size === MOST_CONTESTS) return undefined;
    const ways = { afterMark: new Map(), afterKeyword: new Map(), afterOtherWord: undefined };
    return obtain(contests, key, () => ({ id: contests.size, earlier, later, words, position, ...ways }));
  };

  contestOf(rivals.earlier, rivals.later, 0, rivals.canStartWord ? "between words" : "in a word");
  for (const contest of contests.values()) {
    const { earlier, later, words, position } = contest;
    for (const code of earlier.marks.filter((one) => later.takesMark(one))) {
      // A run of text is never cut short to find a keyword in it.
      if (position === "after text" && earlier.runsOverMark(code)) continue;
      const next = contestOf(earlier.afterMark(code), later.afterMark(code), words, "between words");
      if (next) contest.afterMark.set(code, next);
    }
    if (position === "after text" || position === "after a keyword") continue;
    const isLastWord = words + 1 === WORDS_AHEAD;
    if (rivals.passesText && !isLastWord && contests.size < MOST_CONTESTS && earlier.afterText) {
      contest.afterOtherWord = contestOf(earlier.afterText.outlook, later.afterText?.outlook, words + 1, "after text");
    }
    if (position === "in a word") continue;
    const spelledByEarlier = new Set(earlier.keywords);
    for (const word of later.keywords) {
      const hasRoom = !isLastWord && contests.size < MOST_CONTESTS;
      if (!hasRoom && spelledByEarlier.has(word)) continue;
      const afterEarlier = earlier.afterKeyword(word);
      const afterLater = afterEarlier || takesAsText(earlier, word) ? later.afterKeyword(word) : undefined;
      if (!afterLater) continue;
      const otherwise = contestOf(afterEarlier, afterLater, words + 1, "after a keyword");
      const win = afterEarlier ? winWhereOnlyText(earlier, word, afterEarlier, afterLater) : winAfter(afterLater);
      contest.afterKeyword.set(word, win ? { ...win, otherwise } : otherwise);
    }
    for (const word of contest.afterOtherWord ? spelledByEarlier : []) {
      if (!contest.afterKeyword.has(word) && earlier.afterKeyword(word)) contest.afterKeyword.set(word, undefined);
    }
  }
  return [...contests.values()];
}

/** It may say yes too often. That does no harm: an option that cannot match loses nothing by being tried later. */
function takesAsText({ afterText }: Outlook, word: string): boolean {
  return (
    afterText !== undefined &&
    [...word].every((letter) => intersection(inBothCases(letter), afterText.letters).length > 0)
  );
}

/** A hyphen that the keyword's own reading takes as text makes a longer word, as in "not-yet". */
function winAfter(keyword: Outlook): Win {
  return { boundary: keyword.spellsMark(HYPHEN) ? PUNCTUATION : difference(PUNCTUATION, only(HYPHEN)), atEnd: true };
}

/** The earlier option spells the word too, but before some boundaries it can have it only as text. */
function winWhereOnlyText(earlier: Outlook, word: string, afterEarlier: Outlook, afterLater: Outlook): Win | undefined {
  if (!takesAsText(earlier, word)) return undefined;
  const afterText = earlier.afterText!.outlook;
  const marks = afterLater.marks.filter((code) => afterText.takesMark(code) && !afterEarlier.takesMark(code));
  const boundary = intersection(union(marks.map(only)), winAfter(afterLater).boundary);
  const atEnd = afterLater.canEnd && afterText.canEnd && !afterEarlier.canEnd;
  return boundary.length > 0 || atEnd ? { boundary, atEnd } : undefined;
}

type Edge = readonly [CharSet, GuardSource];

function contestSource(contest: Contest, isUseful: (contest: Contest) => boolean): GuardSource {
  const marksOf = (outcome: Outcome): Edge[] => {
    if (isWin(outcome)) return [[outcome.boundary, HOLDING], ...marksOf(outcome.otherwise)];
    const marks = outcome && isUseful(outcome) ? [...outcome.afterMark] : [];
    return marks
      .filter(([, next]) => isUseful(next))
      .map(([code, next]) => [only(code), contestSource(next, isUseful)]);
  };
  const otherWord = contest.afterOtherWord && isUseful(contest.afterOtherWord) ? contest.afterOtherWord : undefined;
  const matters = (outcome: Outcome): boolean => isWin(outcome) || (outcome !== undefined && isUseful(outcome));

  /** The ways on from within a word, which so far is the first `length` letters of each of `words`. */
  const lettersOf = (words: readonly string[][], length: number): Edge[] => {
    const byLetter = new Map<string, string[][]>();
    for (const word of words) if (word.length > length) append(byLetter, word[length]!, word);
    const edges = [...byLetter].map(([letter, longer]): Edge => [inBothCases(letter), wordSource(longer, length + 1)]);
    const others = difference(WORD_CHARACTERS, union(edges.map(([set]) => set)));
    return otherWord ? [...edges, [others, wordSource([], 0)]] : edges;
  };
  const wordSource = (words: readonly string[][], length: number): GuardSource => {
    const prefix = words[0]?.slice(0, length).join("") ?? "";
    const outcome = contest.afterKeyword.has(prefix) ? contest.afterKeyword.get(prefix) : otherWord;
    return {
      key: `${contest.id} word ${prefix}`,
      edges: () => [...marksOf(outcome), ...lettersOf(words, length)],
      holdsAtEnd: isWin(outcome) && outcome.atEnd,
    };
  };
  const keywords = (): string[][] =>
    [...contest.afterKeyword].filter(([, outcome]) => otherWord || matters(outcome)).map(([word]) => [...word]);
  return { key: `${contest.id}`, edges: () => [...marksOf(contest), ...lettersOf(keywords(), 0)], holdsAtEnd: false };
}

function inBothCases(letter: string): CharSet {
  const code = letter.codePointAt(0)!;
  return letter >= "a" && letter <= "z" ? union([only(code - 0x20), only(code)]) : only(code);
}
