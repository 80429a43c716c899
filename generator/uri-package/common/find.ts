// Finds URIs in running text (RFC 3986, Appendix C). Each starts with a word before a colon. In angle brackets or
// double quotes, it is all that they hold. Otherwise the grammar's longest match decides, less what belongs to the
// sentence: in "(see http://a/b_(c)).", the match would take the last ")" and the ".".
// The search goes on from wherever it stopped reading, so time is linear.

import { isSentencePunctuation } from "./beyond-ascii.js";
import { indexOrEnd } from "./delimiters.js";
import { mayShow } from "./encoding.js";
import { forgetMatch } from "./last-match.js";
import { isQuery, isUri, parseUriPrefix } from "./syntax.js";
import { withEscapes, withStandIns } from "./unescaped.js";

export interface FoundUri {
  /** The text from `start` to `end`, less any blanks inside angle brackets, and with the escapes that its query lacks. */
  readonly uri: string;
  readonly start: number;
  readonly end: number;
}

export interface FindOptions {
  /** More schemes, in lower case, whose URIs have no "//". */
  readonly schemes?: readonly string[] | undefined;
}

/** "Note:this" is a valid URI. So one with no "//" counts only in angle brackets, or if it has one of these schemes. */
export const SLASHLESS_SCHEMES = /^(?:about|cid|data|did|file|geo|magnet|mailto|news|sip|sips|sms|tag|tel|urn|xmpp)$/i;

/** Matches at a colon. A scheme may hold dots, but one before "http" ends a sentence. */
const SCHEME_BEFORE = /(?<=((?<=\.)https?|[a-z][a-z\d+.-]{0,63})):\S/iy;
const ANGLE_BEFORE = /(?<=<\s{0,99}(?:URL:\s{0,99})?)/iy;
const ANGLE = /[<>]/g;
/** Letters and the like never end a URI, so only other characters are looked at. */
const MAY_END = /[^\w./:%#-]/gu;
/** The grammar allows these in a host too, but "http://a,http://b" is a list. */
const NOT_IN_A_HOST = /[!'(*,;]/;
const AFTER_AUTHORITY = /[\s/?#]|$/g;
const TRAILING_MARKS = ".,:;!?*'’|^[{";

const escaped = (written: string): string => withEscapes(written, indexOrEnd(written, "?"));

function search(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** The URI that fills the text from `start` to a closing bracket or quote, if one does. */
function wrapped(text: string, start: number, isPlausible: boolean | undefined): FoundUri | undefined {
  const isQuoted = text[start - 1] === '"';
  if (isQuoted ? !isPlausible : !search(ANGLE_BEFORE, text, start)) return undefined;
  const closer = isQuoted ? text.indexOf('"', start) : (search(ANGLE, text, start)?.index ?? -1);
  if (closer < 0 || text[closer] === "<") return undefined;
  const written = text.slice(start, closer).trimEnd();
  // With its blanks dropped, "<a:b c>" would be a URI too.
  const uri = escaped(isPlausible && !isQuoted ? written.replace(/\s/g, "") : written);
  return isUri(uri) ? { uri, start, end: start + written.length } : undefined;
}

/**
 * How far a URI that is not wrapped could reach: to a character that none holds, or one that closes the phrase.
 * A query also holds what browsers leave unescaped in it.
 */
function reach(text: string, start: number, colon: number): number {
  // The host and the port, which are empty where there is no authority.
  const hostEnd = text.startsWith("//", colon + 1) ? search(AFTER_AUTHORITY, text, colon + 3)!.index : 0;
  const hostStart = colon + 3 + text.slice(colon + 3, hostEnd).indexOf("@") + 1;
  let isInQuery = false;
  let open = 0;
  for (let found = search(MAY_END, text, colon); found; found = MAY_END.exec(text)) {
    const { 0: character, index } = found;
    if (index >= hostStart && index < hostEnd && NOT_IN_A_HOST.test(character)) return index;
    isInQuery ||= character === "?";
    // At the start of a host, a bracket opens an IP literal.
    if (character === "(" || ((isInQuery || index === hostStart) && "[{".includes(character))) open++;
    else if (")]}".includes(character)) open--;
    else if (!mayShow(character, isQuery) && !(isInQuery && "|^".includes(character))) return index;
    if (open < 0 || isSentencePunctuation(character) || (character === "'" && text[start - 1] === "'")) return index;
  }
  return text.length;
}

/** Drops a "(" that is never closed, with all after it, and then the punctuation at the end. */
function withoutPunctuation(match: string): string {
  let end = match.length;
  let open = 0;
  for (let at = match.indexOf("("); at >= 0 && at < match.length; at++) {
    if (match[at] === "(" && open++ === 0) end = at;
    if (match[at] === ")" && --open === 0) end = match.length;
  }
  // In a password it is no part of the sentence, and what comes before it is no URI.
  if (end < match.length && !isUri(escaped(match.slice(0, end)))) end = match.length;
  while (TRAILING_MARKS.includes(match[end - 1]!)) end--;
  return match.slice(0, end);
}

/** Yields each URI in a text, in order. It finds no relative reference, nor a name such as "www.example.com". */
export function* findUris(text: string, options?: FindOptions): Generator<FoundUri, void, undefined> {
  for (let next = 0, colon = text.indexOf(":"); colon >= 0; colon = text.indexOf(":", Math.max(next, colon + 1))) {
    const scheme = forgetMatch(search(SCHEME_BEFORE, text, colon))?.[1]?.toLowerCase();
    if (!scheme || scheme === "url") continue;
    const start = colon - scheme.length;
    const hasSlashes = text.startsWith("//", colon + 1);
    const isPlausible = hasSlashes || SLASHLESS_SCHEMES.test(scheme) || options?.schemes?.includes(scheme);
    let found = wrapped(text, start, isPlausible);
    if (found) next = found.end;
    else if (isPlausible) {
      next = reach(text, start, colon);
      const run = text.slice(start, next);
      const { end } = parseUriPrefix(withStandIns(run, indexOrEnd(run, "?")))!;
      const written = withoutPunctuation(run.slice(0, end));
      found = { uri: escaped(written), start, end: start + written.length };
    }
    forgetMatch(found);
    // A scheme alone, as in "starts with https://", names nothing.
    if (found && found.end > colon + (hasSlashes ? 3 : 1)) yield found;
  }
}
