/**
 * Before ABNF, the grammars of mail and HTTP left out the blanks between words: `"Age" ":" 1*DIGIT` was to match
 * `Age: 5`. This finds whether a document does so, from what it says of its notation and from the notation itself.
 */
import { outline } from "../clues.js";

export interface Convention {
  /** HTTP implies only blanks. Mail implies its comments in parentheses as well. */
  readonly kind: "http" | "mail";
  /** The words of each sentence that forbids blanks between two things, in lower case. */
  readonly exceptions: readonly ReadonlySet<string>[];
}

const IMPLIES_LWS = /\bimplied (\*?LWS|linear white ?space)/i;
const INSERTS_FREELY = /\bfree insertion of linear.white.?space/i;
const DENIAL = /\b(not?|without|unlike|instead|removed|translated)\b/i;
const FORBIDS_BLANKS = /(\bLWS|white ?space)\)? (MUST NOT|is not) .*\bbetween\b/i;

const NOTATION = /\b(A?BNF|Backus.Naur|notation)\b/;
const OF_MAIL = /\bRFC[ -]?#?822\b/;
const OF_HTTP = /\bRFC[ -]?(2068|2616)\b|\bHTTP\/1\.1\b/;

/** A header field's name and colon with no blank after them, which no one would define if blanks had to be written. */
const BARE_FIELD = /^[\w-]+\s*=\s*"[A-Z][\w-]+"\s+":"\s+(?![*\d([]*\s*(" "|SP|WSP|LWS|SPACE)\b)/m;

/** The rules by which later grammars write out the blanks that these imply. */
const OPTIONAL_BLANKS = /(?<![\w-])(OWS|BWS|SWS|C?FWS|HCOLON|LWSP)(?![\w-])/;

/** Far more than any document has. Each is tried at every separator. */
const MOST_EXCEPTIONS = 100;

/** `text` is the whole document, and `rules` is the text of each of its rules. */
export function conventionOf(text: string, rules: readonly string[]): Convention | undefined {
  const code = rules.flatMap((rule) => rule.split("\n").map((line) => outline(line).code)).join("\n");
  if (OPTIONAL_BLANKS.test(code)) return undefined;
  const hasBareField = rules.some((rule) => BARE_FIELD.test(rule));
  const hasBars = code.includes("|");
  const hasLists = code.includes("#");

  const sentences = text.replace(/\s+/g, " ").split(/\. (?=[A-Z])/);
  const affirms = (claim: RegExp) => sentences.some((sentence) => claim.test(sentence) && !DENIAL.test(sentence));
  const hasNotation = (origin: RegExp) =>
    sentences.some((sentence) => NOTATION.test(sentence) && origin.test(sentence));
  const convention = (kind: Convention["kind"]) => ({ kind, exceptions: exceptionsIn(sentences) });

  if (affirms(IMPLIES_LWS)) return convention("http");
  if (affirms(INSERTS_FREELY)) return convention("mail");
  if (!hasBareField) return hasBars && hasLists ? convention("http") : undefined;
  if (hasNotation(OF_HTTP)) return convention("http");
  if (hasNotation(OF_MAIL)) return convention("mail");
  return hasBars || hasLists ? convention("http") : undefined;
}

const exceptionsIn = (sentences: readonly string[]) =>
  sentences
    .filter((sentence) => FORBIDS_BLANKS.test(sentence.slice(0, 1000)))
    .slice(0, MOST_EXCEPTIONS)
    .map((sentence) => new Set(sentence.toLowerCase().match(/[\w-]+/g)));
