/**
 * Whether an RFC is all there, judged by its own text: neither a file nor HTTP's framing can tell that it was cut before
 * it was stored. An RFC is taken as whole unless something in it promises more.
 */

const PAGE_MARK = /\[Page +(\w+)\]/gi;
const FOOTER = /\[Page +\w+\].*\s*?\f/i;

const CONTENTS = /^(?:table of )?contents$/i;
/** An entry with dots that lead to a page: "7.  Strings . . . . . 8". */
const PAGED_ENTRY = /^(.*?[^ .]) ?(?: ?\.){3,} *(\d+)$/;
/** A footer, a header and a long title may all stand between two entries. */
const MOST_LINES_BETWEEN_ENTRIES = 5;
/** An RFC's lines have 72 characters, so a much longer one is no entry or heading. */
const LONGEST_LINE = 100;

/** Where a table of contents has too high a page for its last entry, that is still within some three pages of the end. */
const LAST_LINES = 150;

/** RFC 1111 made the author's address and the security considerations compulsory. */
const FIRST_WITH_CLOSING = 1112;
const OPENING = /^[\d. ]*Status of this Memo$/i;
const CLOSING = /^(?:\w+\W+){0,3}(?:Address(?:es)?|References|Security Considerations?|Full Copyright Statement):?$/i;

/** From 1997 to 2008 an RFC had this line on its first page, and again in a full statement on its last. */
const COPYRIGHT = /^Copyright +\(C\) +The +(?:Internet Society|IETF Trust)/i;

/** Why the text of RFC `number` is taken to be cut off, or nothing if it seems whole. */
export function whyCutOff(number: number, text: string): string | undefined {
  const lines = linesOf(text);
  const pages = lines.flatMap((line) => Array.from(line.matchAll(PAGE_MARK), ([, page]) => Number(page) || 0));
  const missing = missingSection(lines, pages);
  if (missing) return `its table of contents lists "${missing}", which it does not reach`;
  if (FOOTER.test(text) && !lines.at(-1)!.match(PAGE_MARK)) return "it stops in the middle of a page";
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  if (count(/^Copyright Notice$/) > 0 && count(COPYRIGHT) === 1 && count(/Full Copyright/i) === 0) {
    return "it stops before its full copyright statement";
  }
  if (number >= FIRST_WITH_CLOSING && count(OPENING) > 0 && count(CLOSING) === 0) {
    return "it stops before its closing sections";
  }
  return undefined;
}

function linesOf(text: string): string[] {
  return text
    .split(/[\r\n\f]/)
    .map((line) => line.trim().slice(0, LONGEST_LINE))
    .filter((line) => line !== "");
}

/** The last title in the table of contents, if the text has neither its page nor its heading. Either may be misprinted. */
function missingSection(lines: readonly string[], pages: readonly number[]): string | undefined {
  const start = lines.findIndex((line) => CONTENTS.test(line)) + 1;
  if (start === 0) return undefined;
  const entry = lastPagedEntry(lines, start) ?? (pages.length === 0 ? lastPlainEntry(lines, start) : undefined);
  if (!entry || pages.some((page) => page >= entry.page)) return undefined;
  const words = wordsOf(entry.title);
  const rest = lines.slice(entry.index + 1).slice(pages.length > 0 ? -LAST_LINES : 0);
  return rest.some((line) => wordsOf(line) === words) ? undefined : entry.title;
}

interface Entry {
  readonly index: number;
  readonly title: string;
  readonly page: number;
}

function lastPagedEntry(lines: readonly string[], start: number): Entry | undefined {
  let last: Entry | undefined;
  for (let index = start; index <= (last?.index ?? start) + MOST_LINES_BETWEEN_ENTRIES; index++) {
    const [, title, page] = PAGED_ENTRY.exec(lines[index] ?? "") ?? [];
    if (title) last = { index, title, page: Number(page) };
  }
  return last;
}

/** RFCs have had no pages since 2019, but an ISSN at their head. Their contents end where section 1 starts. */
function lastPlainEntry(lines: readonly string[], start: number): Entry | undefined {
  if (!lines.slice(0, start).some((line) => line.startsWith("ISSN:")) || start === lines.length) return undefined;
  const body = lines.findIndex((line, index) => index > start && line.startsWith("1. "));
  const index = body < 0 ? start : body - 1;
  return { index, title: lines[index]!, page: Infinity };
}

/** A title without its number, case and punctuation, in which a heading may differ from its entry. */
const wordsOf = (title: string): string => title.replace(/^(?:Appendix +\w+|[A-Z]\.)[\d.]*|[^a-z]/gi, "").toLowerCase();
