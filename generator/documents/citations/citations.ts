/**
 * Where a document says that its undefined names come from, as a reader would look for it: first the words beside the
 * name, then what it says of its grammar as a whole, and last its list of references.
 */

import { isCoreName } from "../../grammar/syntax/core.js";
import { append, obtain } from "../../support/maps.js";
import type { GrammarFile } from "../definitions/file.js";
import { documentId } from "../finding/document.js";
import { readMasthead } from "./masthead.js";

/** The kinds of evidence that a name comes from a document, the strongest first. */
export const EVIDENCE = [
  /** "The rule token is defined in [RFC7230]" */
  "named",
  /** A comment on a rule that uses the name, or a sentence that seems to speak of it. */
  "beside",
  /** Earlier in the section of a rule that uses the name: "Using the symbols of [IMAIL], the syntax is:" */
  "above",
  /** "Non-terminals not defined here are from [IMAP]" */
  "grammar",
  /** A sentence that has the name, but perhaps only as a word: "the domain [RFC1035]". */
  "word",
  "normative",
  "cited",
] as const;

export type Evidence = (typeof EVIDENCE)[number];

export interface Lead {
  readonly evidence: Evidence;
  /** Such as "RFC3986". */
  readonly documents: readonly string[];
}

interface Mention {
  readonly word: string;
  readonly evidence: Evidence;
  readonly document: string;
}

interface Citations {
  /** By lower-case word. */
  readonly ofName: Map<string, Mention[]>;
  readonly ofAll: Partial<Record<Evidence, readonly string[]>>;
}

/** The editions of ABNF, all of which define the core rules, and the usual anchor for them. */
export const ABNF_DOCUMENTS: ReadonlySet<string> = new Set(["RFC2234", "RFC4234", "RFC5234", "ABNF", "STD68"]);

const citationsByFile = new WeakMap<GrammarFile, Citations>();

/** The documents that may define a name, the likeliest first. */
export function leadsFor(file: GrammarFile, name: string): Lead[] {
  const { ofName, ofAll } = obtain(citationsByFile, file, () => readCitations(file));
  // A word in capitals is a keyword: "LITERAL" says nothing of the rule `literal`. Nor does "octet" of `OCTET`.
  const speaksOfIt = ({ word }: Mention): boolean => word === name || (/[a-z]/.test(word) && !isCoreName(name));
  const mentions = (ofName.get(name.toLowerCase()) ?? []).filter(speaksOfIt);
  return EVIDENCE.map((evidence) => {
    const documents = ofAll[evidence] ?? mentions.filter((it) => it.evidence === evidence).map((it) => it.document);
    return { evidence, documents: [...new Set(documents)] };
  }).filter(({ documents }) => documents.length > 0);
}

const CITATION = /RFC[\s-]?\d+|(?<=\[|target=")[\w.+-]+(?=[\]",])/g;
const WORD = /[a-z][\w-]*/gi;
const RULE_HEAD = /^[ \t]*[a-z][\w-]*[ \t]*:*=/i;
const FULL_STOP = /(?<!\b(?:e\.g|i\.e|Sec))\.\s+(?![\s\d])/;
const COMMENT = /^\s*;/;
const HEADING = /^(?:\d+|[A-Z](?=\.\d)|Appendix [A-Z])[\d.]*(?:\s|$)|<section\b/;

const SPEAKS_OF_RULES = /\b(?:A?BNF|Backus|grammar|non-?terminals?|productions?|rules?|syntax|syntactic)\b/i;
/** "Terms not defined here are taken from [IMAP]" speaks of rules too, though it does not call them so. */
const SPEAKS_OF_THE_REST = /\bnot\s+(?:otherwise\s+)?defined\s+(?:here|in\s+this)\b|\belements\s+are\s+defined\b/i;
/** What follows a name in `sender = domain ; from [RFC5321]`, and in "token is defined in [RFC7230]". */
const COMMENT_ON_ORIGIN = /^[>)\]\s]*;+ *(?:as )?(?:from|imported|defined|specified|of|in)\b/i;
const PREDICATE = /^\s*(?:[,:)]|(?:and|is|are|as|from|defined)\b)/;
const SPEAKS_OF_CORE = /\bcore\s+(?:ABNF\s+)?(?:rules?|productions?)\b/i;
const LOOKS_BACK = /\b(?:from|in|of)\s+that\s+(?:specification|document|RFC)\b/;
const SPEAKS_OF_ORIGIN =
  /\b(?:defin\w+|import\w+|taken|borrow\w+|inherit\w+|specified|extend\w*|augment\w*|updat\w+|re-?use\w*|includ\w+|from)\b/i;

/** Longer than any sentence: such a span is a table or a list, in which nearness says little. */
const LONGEST_SENTENCE = 2_000;
const MOST_CITED = 20;

interface Cited {
  readonly document: string;
  readonly start: number;
  readonly end: number;
}

function readCitations(file: GrammarFile): Citations {
  const text = tidied(file.source.text);
  const { obsoletes, updates } = readMasthead(file.source);
  // A document speaks much of those that it replaces, and takes no rule from them.
  const citedIn = (part: string): Cited[] =>
    findCitations(part, file).filter(({ document }) => !obsoletes.includes(document) && !ABNF_DOCUMENTS.has(document));
  const ofName: Citations["ofName"] = new Map();
  const note = (mention: Mention): void => append(ofName, mention.word.toLowerCase(), mention);
  const ofGrammar = new Set<string>();
  const above = new Set<string>();
  let latest: Cited | undefined;
  for (const sentence of sentencesOf(text)) {
    if (HEADING.test(sentence)) above.clear();
    const backward = LOOKS_BACK.exec(sentence)?.index;
    const cited = citedIn(sentence);
    if (cited.length === 0 && backward !== undefined && latest)
      cited.push({ ...latest, start: backward, end: backward });
    // One in parentheses is an aside.
    latest =
      cited.findLast(({ start }) => !/\([^)]*$/.test(sentence.slice(0, start))) ??
      cited.at(-1) ??
      (HEADING.test(sentence) ? undefined : latest);
    for (const mention of mentionsIn(sentence, cited)) if (!isCoreName(mention.word)) note(mention);
    // "SP is from [ABNF] and token from [HTTP]": ABNF's own standard is a source of core rules alone.
    const withAbnf = cited.length > 0 && !SPEAKS_OF_CORE.test(sentence) ? findCitations(sentence, file) : [];
    for (const mention of mentionsIn(sentence, withAbnf)) {
      if (isCoreName(mention.word) && cited.some(({ document }) => document === mention.document)) note(mention);
    }
    if (RULE_HEAD.test(sentence)) {
      for (const word of sentence.match(WORD)!) {
        for (const document of above) note({ word, evidence: "above", document });
      }
    } else if ([COMMENT, SPEAKS_OF_RULES, SPEAKS_OF_THE_REST].some((pattern) => pattern.test(sentence))) {
      for (const { document } of cited) {
        ofGrammar.add(document);
        if (above.size < MOST_CITED) above.add(document);
      }
    }
  }
  const normative = [...updates, ...normativeReferences(text, file)];
  const cited = [...file.references.values(), ...citedIn(text).map(({ document }) => document)];
  const isOther = (id: string): boolean => id !== file.id && !obsoletes.includes(id) && !ABNF_DOCUMENTS.has(id);
  return {
    ofName,
    ofAll: { grammar: [...ofGrammar], normative: normative.filter(isOther), cited: cited.filter(isOther) },
  };
}

/** What one sentence says of each of its words. */
function* mentionsIn(sentence: string, cited: readonly Cited[]): Iterable<Mention> {
  if (cited.length === 0 || cited.length > MOST_CITED) return;
  const isRule = RULE_HEAD.test(sentence);
  const isAboutRules = isRule || COMMENT.test(sentence) || SPEAKS_OF_RULES.test(sentence);
  const tellsOrigin = SPEAKS_OF_ORIGIN.test(sentence);

  function evidenceOf(word: string, index: number): Evidence {
    const after = sentence.slice(index + word.length);
    const isCode = isRule && !sentence.slice(sentence.lastIndexOf("\n", index) + 1, index).includes(";");
    if (isCode) return COMMENT_ON_ORIGIN.test(after) ? "named" : "beside";
    const looksLikeName = /[\d_-]|.[A-Z]/.test(word) || /["'<]/.test(sentence[index - 1] ?? "");
    if (isAboutRules || (tellsOrigin && looksLikeName)) return "named";
    return tellsOrigin && PREDICATE.test(after) ? "beside" : "word";
  }

  for (const { 0: word, index } of sentence.matchAll(WORD)) {
    const evidence = evidenceOf(word, index);
    const nearest = nearestCitation(sentence, index, cited);
    // 'The "NAME" property is defined in [RFC7986]' speaks of the rule `name` too.
    if (tellsOrigin && !isRule && sentence.startsWith(`"${word.toUpperCase()}"`, index - 1)) {
      yield { word: word.toLowerCase(), evidence: "beside", document: nearest.document };
    }
    for (const citation of cited) {
      const isFurther = evidence === "named" && citation !== nearest;
      yield { word, evidence: isFurther ? "beside" : evidence, document: citation.document };
    }
  }
}

/** Without page breaks, trailing blanks or runs of blank lines. */
function tidied(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/\n\n.*\[Page \d+\]\n+\f?RFC \d+ .*\n+(?= *(\S))/g, pageBreak);
}

/** A page may end in the middle of a sentence. */
const pageBreak = (_gap: string, next: string, at: number, text: string): string =>
  /[a-z,]/.test(text[at - 1] ?? "") && /[a-z[]/.test(next) ? "\n" : "\n\n";

/** A rule with its comments counts as a sentence, and so does one that ends in a colon with the list after it. */
function sentencesOf(text: string): string[] {
  return text
    .replace(/:\n\n(?![ \t]*(?:;|[a-z][\w-]*[ \t]*:*=))/gi, ":\n")
    .split(/\n\n|\n(?=[ \t]*[a-z][\w-]*[ \t]*:*=)/i)
    .flatMap((paragraph) => (RULE_HEAD.test(paragraph) ? paragraph : paragraph.split(FULL_STOP)))
    .filter((sentence) => sentence.length <= LONGEST_SENTENCE);
}

function findCitations(text: string, { references, id }: GrammarFile): Cited[] {
  return [...text.matchAll(CITATION)].flatMap(({ 0: cited, index }) => {
    const document = references.get(cited.toLowerCase()) ?? documentId(cited);
    const isOther = document !== undefined && document !== id;
    return isOther ? { document, start: index, end: index + cited.length } : [];
  });
}

/** The next one, as in "pchar is from [URI]", unless the last opens a list: "[URI] (pchar, port)", "[URI]: pchar". */
function nearestCitation(sentence: string, at: number, cited: readonly Cited[]): Cited {
  const last = cited.findLast(({ end }) => end <= at);
  const between = last ? sentence.slice(last.end, at) : "";
  const opensList = /^\]?\s*\([^()]*$|^\]?[^:;]{0,30}:[^:]*$/.test(between);
  return (!opensList && cited.find(({ start }) => start > at)) || last || cited[0]!;
}

/** The title of a list of references, in text or in XML. */
const titled = (kind: string): RegExp =>
  new RegExp(String.raw`(?:^[ \t]*(?:[A-Z\d][\d.]* +)?|>)(?:${kind})(?: References?)?:?(?:$|<)`, "gim");

/** All the references count if the document does not part them. */
function normativeReferences(text: string, { references }: GrammarFile): string[] {
  const [, ...afterTitles] = text.split(titled("Normative"));
  // The table of contents has the title too.
  const list = afterTitles.at(-1)?.split(titled(String.raw`Informat\w+|Non-normative`))[0];
  if (list === undefined) return [...references.values()];
  const entries = [...list.matchAll(/^[ \t]*\[([^\s\]]+)\]|anchor="([^"]+)"/gm)];
  return entries.flatMap(([, inText, inXml]) => references.get((inText ?? inXml)!.toLowerCase()) ?? []);
}
