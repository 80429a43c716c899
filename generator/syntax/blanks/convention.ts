/**
 * Before ABNF, the grammars of mail and HTTP left out the blanks between words: `"Age" ":" 1*DIGIT` was to match
 * `Age: 5`. This finds whether a document does so, from what it says of its notation and from the notation itself.
 */
import { type Definition, termsOf } from "../tree.js";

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
const BARE_FIELD = /^[\w-]+\s*=\s*"[A-Z][\w-]+"\s+":"\s+(?![*\d([]*\s*(" "|SP|WSP|LWS|SPACE)\b)/;

/** The rules by which later grammars write out the blanks that these imply. */
const OPTIONAL_BLANKS = /^(OWS|BWS|SWS|C?FWS|HCOLON|LWSP)$/;

export function conventionOf(text: string, definitions: readonly Definition[]): Convention | undefined {
  const terms = definitions.flatMap(({ body }) => termsOf(body));
  if (terms.some((term) => term.kind === "name" && OPTIONAL_BLANKS.test(term.name))) return undefined;
  const hasBareField = definitions.some(({ abnf }) => BARE_FIELD.test(abnf));
  const hasBars = definitions.some(({ respellings }) => respellings.some(({ written }) => written === "|"));
  const hasLists = terms.some(({ kind }) => kind === "list");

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
    .map((sentence) => new Set(sentence.toLowerCase().match(/[\w-]+/g)));
