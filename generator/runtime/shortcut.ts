/** A regular expression may take stack for each character, so longer input is left to the table. */
const LONGEST_FOR_SHORTCUT = 16_384;

const EMPTY_PATTERN = /(?:)/;

/** JavaScript keeps the input of the last match, as `RegExp.input`, until another match takes its place. */
export function forgetLastMatch(): void {
  EMPTY_PATTERN.test("");
}

/** The expression matches what the shortcut does not, so that an input which it accepts leaves nothing to forget. */
export function shortcutAccepts(negation: RegExp, input: string): boolean {
  if (input.length > LONGEST_FOR_SHORTCUT) return false;
  if (!negation.test(input)) return true;
  forgetLastMatch();
  return false;
}

/** A miss costs a quarter of a parse, and inputs tend to be like the last. So after a few in a row, only some inputs try it. */
const FEW_MISSES = 3;
export const ONE_TRY_IN = 16;

let sinceLastHit = 0;

export function shortcutGroups(shortcut: RegExp, input: string): RegExpExecArray | null {
  if (input.length > LONGEST_FOR_SHORTCUT || (++sinceLastHit > FEW_MISSES && sinceLastHit % ONE_TRY_IN)) return null;
  const groups = shortcut.exec(input);
  if (groups) {
    sinceLastHit = 0;
    forgetLastMatch();
  }
  return groups;
}
