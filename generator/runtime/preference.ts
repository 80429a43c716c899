/**
 * Which of two readings is preferred, as every engine works it out.
 *
 * The input is cut into tokens: words of ASCII letters and digits, and single other characters, except blanks. A reading
 * spells a token, takes it as text, or cuts it between two turns of a repeat. The first token that two readings treat
 * differently decides. If none does, the last place where just one of them ends a list on an empty item decides against
 * that one, and then the order of the grammar.
 *
 * So readings are kept in a list, each with a rank for the tokens that are over and its treatment of the one in hand.
 */

// The kinds of character. The end of the input counts as a blank.
export const BLANK = 0;
export const WORD = 1;
export const PUNCTUATION = 2;

export function kindOfCharacter(code: number): number {
  const lower = code | 0x20;
  if ((code >= 0x30 && code <= 0x39) || (lower >= 0x61 && lower <= 0x7a)) return WORD;
  return code === 0x20 || code === 0x09 ? BLANK : PUNCTUATION;
}

// A treatment is a set of these bits. One more is never better.
const IN_WORD = 1;
const AS_TEXT = 2;
const CUT = 4;
// These tell what has happened since the last character.
const BETWEEN_TURNS = 8;
const PAST_EMPTY_ITEM = 16;
const ENDED_ON_EMPTY_ITEM = 32;
export const TREATMENTS = 64;

// The boundaries that a reading can pass between two characters.
export const NEXT_TURN = 0;
export const EMPTY_ITEM = 1;
export const LIST_END = 2;

export function afterBoundary(treatment: number, boundary: number): number {
  if (treatment & IN_WORD) return boundary === NEXT_TURN ? treatment | BETWEEN_TURNS : treatment;
  if (boundary === EMPTY_ITEM) return treatment | PAST_EMPTY_ITEM;
  return boundary === LIST_END && treatment & PAST_EMPTY_ITEM ? treatment | ENDED_ON_EMPTY_ITEM : treatment;
}

/** For an engine that knows what kind of character comes next. It then has only three treatments at any position. */
export function afterBoundaryBefore(treatment: number, boundary: number, kind: number): number {
  const after = afterBoundary(treatment, boundary);
  if (!(after & BETWEEN_TURNS)) return after;
  return kind === WORD ? afterCharacter(after, kind, false) : treatment;
}

export function afterCharacter(treatment: number, kind: number, isText: boolean): number {
  if (kind !== WORD) return 0;
  const worsened = treatment & BETWEEN_TURNS ? AS_TEXT | CUT : isText ? AS_TEXT : 0;
  return IN_WORD | (treatment & (AS_TEXT | CUT)) | worsened;
}

/** How badly a reading has treated the tokens that a character ends: the word before it, and then the character itself. */
export function costOfTokens(treatment: number, kind: number, isText: boolean): number {
  return kind === WORD ? 0 : (treatment & (AS_TEXT | CUT)) + (kind === PUNCTUATION && isText ? 1 : 0);
}

export function costOfEmptyItem(treatment: number): number {
  return treatment & ENDED_ON_EMPTY_ITEM ? 1 : 0;
}

export interface Ranked {
  rank: number;
  treatment: number;
}

/** Whether a reading stays ahead of one that comes after it in the list, for as long as both go the same way. */
export function staysAhead(earlier: Ranked, later: Ranked): boolean {
  return earlier.rank < later.rank || (earlier.treatment & ~later.treatment) === 0;
}

/** A reading that is about to take a character. */
export interface RankedReader extends Ranked {
  readonly isText: boolean;
}

/** Puts the readings in their new order, and gives them the ranks and treatments that they have after the character. */
export function rankAfterCharacter(readings: RankedReader[], kind: number): void {
  const keyOf = ({ rank, treatment, isText }: RankedReader): number =>
    rank * TREATMENTS + costOfTokens(treatment, kind, isText);
  readings.sort((a, b) => keyOf(a) - keyOf(b) || costOfEmptyItem(a.treatment) - costOfEmptyItem(b.treatment));
  let rank = -1;
  let lastKey = -1;
  for (const reading of readings) {
    const key = keyOf(reading);
    if (key !== lastKey) rank++;
    lastKey = key;
    reading.rank = rank;
    reading.treatment = afterCharacter(reading.treatment, kind, reading.isText);
  }
}
