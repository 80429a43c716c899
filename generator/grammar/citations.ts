/**
 * Where a document says that its undefined names come from, as a reader would look for it: first the words beside the
 * name, then what it says of its grammar as a whole, and last its list of references.
 */
import { append, obtain } from "../support/maps.js";
import { documentId } from "../syntax/documents/document.js";
import type { GrammarFile } from "./file.js";
import { readMasthead } from "./masthead.js";

/** The kinds of evidence that a name comes from a document, the strongest first. */
export const EVIDENCE = [
  /** "token is defined in [RFC7230]" */
  "named",
  /** A comment on a rule that uses the name, or a further citation in a sentence that names it. */
  "beside",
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

interface Citations {
  /** By lower-case word. */
  readonly ofName: Map<string, { evidence: Evidence; document: string }[]>;
  readonly ofAll: Partial<Record<Evidence, readonly string[]>>;
}

/** The editions of ABNF, all of which define the core rules, and the usual anchor for them. */
export const ABNF_DOCUMENTS: ReadonlySet<string> = new Set(["RFC2234", "RFC4234", "RFC5234", "ABNF", "STD68"]);

const citationsByFile = new WeakMap<GrammarFile, Citations>();

/** The documents that may define a name, the likeliest first. */
export function leadsFor(file: GrammarFile, name: string): Lead[] {
  const { ofName, ofAll } = obtain(citationsByFile, file, () => readCitations(file));
  const mentions = ofName.get(name.toLowerCase()) ?? [];
  return EVIDENCE.map((evidence) => {
    const documents = ofAll[evidence] ?? mentions.filter((it) => it.evidence === evidence).map((it) => it.document);
    return { evidence, documents: [...new Set(documents)] };
  }).filter(({ documents }) => documents.length > 0);
}

const CITATION = /RFC[\s-]?\d+|(?<=\[|target=")[\w.+-]+(?=[\]",])/g;
const WORD = /[a-z][\w-]*/gi;
const RULE_HEAD = /^[ \t]*[a-z][\w-]*[ \t]*:*=/i;

const SPEAKS_OF_RULES = /\b(?:A?BNF|Backus|grammar|non-?terminals?|productions?|rules?|syntax|syntactic)\b/i;
const SPEAKS_OF_ORIGIN =
  /\b(?:defin\w+|import\w+|taken|borrow\w+|inherit\w+|specified|extend\w*|augment\w*|updat\w+|re-?use\w*|includ\w+|from)\b/i;

/** Longer than any sentence: such a stretch is a table or a list, in which nearness says little. */
const LONGEST_SENTENCE = 2_000;

interface Cited {
  readonly document: string;
  readonly start: number;
  readonly end: number;
}

function readCitations(file: GrammarFile): Citations {
  const text = file.source.text.replace(/\r\n?/g, "\n");
  const ofName: Citations["ofName"] = new Map();
  const ofGrammar: string[] = [];
  for (const sentence of sentencesOf(text)) {
    const cited = citedIn(sentence, file);
    if (cited.length === 0) continue;
    const isRule = RULE_HEAD.test(sentence);
    const isComment = isRule || /^\s*;/.test(sentence);
    const tellsOrigin = isComment || SPEAKS_OF_ORIGIN.test(sentence) || SPEAKS_OF_RULES.test(sentence);
    if (!isRule && (isComment || SPEAKS_OF_RULES.test(sentence))) ofGrammar.push(...cited.map((it) => it.document));
    for (const { 0: word, index } of sentence.matchAll(WORD)) {
      const isCode = isRule && !sentence.slice(sentence.lastIndexOf("\n", index) + 1, index).includes(";");
      const isMarked = /[\d_-]|.[A-Z]/.test(word) || /["'<;]/.test(sentence[index - 1] ?? "");
      const isName = isComment || (tellsOrigin && (isMarked || isSubject(sentence, index + word.length)));
      const nearest = nearestCitation(sentence, index, cited);
      for (const citation of cited) {
        const evidence = !isName ? "word" : citation === nearest && !isCode ? "named" : "beside";
        append(ofName, word.toLowerCase(), { evidence, document: citation.document });
      }
    }
  }
  const { obsoletes, updates } = readMasthead(file.source);
  const normative = [...updates, ...normativeReferences(text, file)];
  const cited = [...file.references.values(), ...obsoletes, ...citedIn(text, file).map((it) => it.document)];
  return { ofName, ofAll: { grammar: ofGrammar, normative, cited: cited.filter((id) => id !== file.id) } };
}

/** Whether what follows a word treats it as a rule: "token, as defined in", "host and port are imported". */
function isSubject(sentence: string, end: number): boolean {
  return SPEAKS_OF_RULES.test(sentence) || /^\s*(?:[,:)]|(?:and|is|are|as|from|defined)\b)/.test(sentence.slice(end));
}

/** A rule with its comments counts as a sentence, and so does one that ends in a colon with the list after it. */
function sentencesOf(text: string): string[] {
  return text
    .replace(/\s*\n.*\[Page \d+\][ \t]*\n\s*\f\s*RFC \d+ .*\n\s*/g, pageBreak)
    .replace(/:[ \t]*\n\s*\n(?![ \t]*(?:;|[a-z][\w-]*[ \t]*:*=))/gi, ":\n")
    .split(/\n[ \t]*\n|\n(?=[ \t]*[a-z][\w-]*[ \t]*:*=)/i)
    .flatMap((paragraph) =>
      RULE_HEAD.test(paragraph) ? paragraph : paragraph.split(/(?<!\b(?:e\.g|i\.e|Sec))\.\s+(?!\d)/),
    )
    .filter((sentence) => sentence.length <= LONGEST_SENTENCE);
}

/** A page may end in the middle of a sentence. */
const pageBreak = (gap: string, at: number, text: string): string =>
  /[a-z,]/.test(text[at - 1] ?? "") && /[a-z[]/.test(text[at + gap.length] ?? "") ? "\n" : "\n\n";

function citedIn(text: string, { references, id }: GrammarFile): Cited[] {
  return [...text.matchAll(CITATION)].flatMap(({ 0: cited, index }) => {
    const document = references.get(cited.toLowerCase()) ?? documentId(cited);
    const isOther = document !== undefined && document !== id && !ABNF_DOCUMENTS.has(document);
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

/** All the references count if the document does not part them. */
function normativeReferences(text: string, file: GrammarFile): string[] {
  const start = [...text.matchAll(/(?:^[ \t]*(?:[A-Z\d][\d.]*\s+)?|>)Normative(?: References?)?:?[ \t]*(?:$|<)/gim)].at(
    -1,
  );
  if (!start) return [...file.references.values()];
  const [list] = text
    .slice(start.index + start[0].length)
    .split(/(?:^[ \t]*[A-Z\d][\d.]*\s+|^[ \t]*|>)(?:Informat\w+|Non-normative)(?: References?)?:?[ \t]*(?:$|<)/im);
  const anchors = [...list!.matchAll(/^[ \t]*\[([^\s\]]+)\]|anchor="([^"]+)"/gm)];
  return anchors.flatMap(
    ([, bracketed, attribute]) => file.references.get((bracketed ?? attribute)!.toLowerCase()) ?? [],
  );
}
