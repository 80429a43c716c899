/** Where prose ends, for those who only glance at ABNF. meta-grammar.abnf says the same to the reader. */

/** Prose within one line. It may hold `<">`, `<name>` and `">"`, as the older notation's does. */
export const PROSE = `<">|<(?:"[<>]"|<[^<>]{0,100}>|(?!"[<>]")[^<>]){0,1000}>|<[^>]*>`;

/** What a prose value says: one line, without its brackets and without the comments in the margin beside it. */
export function wordsOfProse(token: string): string {
  const lines = token.slice(1, -1).split(/[\r\n]/);
  const words = lines.map((line, index) => (index < lines.length - 1 ? line.split(/[ \t]{2};/, 1)[0] : line));
  return words.join(" ").replace(/\s+/g, " ").trim();
}
