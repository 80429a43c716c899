// What stands in figures and looks like an example, but is none.

/** `...`, `<the other fields>` or `<name>`. */
const LEFT_OUT = /\.\.\.|…|\. \. \.|[<[](?:[a-z]+ )+[a-z]+[>\]]|[=: (]<[a-z][a-z_-]*>(?![^\s;,)\]])/i;

/** `<host>`, `[port]`, `{id}`, `%lat%` or `$HOST`. */
const PLACEHOLDER = /<[a-z][\w -]*>|\[[:/;?]?[a-z][\w -]*@?\]|\{[a-z][\w -]*\}|%[a-z]{3,}%|\$[A-Z][\w.-]+/gi;

/** Cells of a table, or the columns of a zone file. */
const COLUMNS = /\S {3,}\S.* {3,}\S/;

/** Whether a text only outlines one, with parts left out or named. One that fails `at` a placeholder counts too. */
export function hasPlaceholders(text: string, at?: number): boolean {
  if (LEFT_OUT.test(text)) return true;
  if (at === undefined) return false;
  const isThere = ({ 0: found, index }: RegExpExecArray): boolean => index! <= at + 1 && at <= index! + found.length;
  return [...text.matchAll(PLACEHOLDER)].some(isThere) || COLUMNS.test(text);
}

/** A heading, a label or a name. */
export const isOnlyWords = (text: string): boolean => /^(?:[\w-]+|[A-Za-z][A-Za-z' -]*[:.]?)$/.test(text);
