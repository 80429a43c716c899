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

export function shortcutGroups(shortcut: RegExp, input: string): RegExpExecArray | null {
  const groups = input.length > LONGEST_FOR_SHORTCUT ? null : shortcut.exec(input);
  if (groups) forgetLastMatch();
  return groups;
}
