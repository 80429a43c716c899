import { isCoreName } from "../../grammar/syntax/core.js";
import type { Definition, Term } from "../../grammar/syntax/tree.js";
import { documentId } from "../finding/document.js";

/** Prose that stands for a rule. */
export interface ProseReference {
  readonly name: string;
  /** The document that it cites: an anchor such as "URI", or "RFC3986". */
  readonly citation: string | undefined;
}

const RULE_NAME = String.raw`[a-z][\w-]*`;
const CITATION = String.raw`\[[^[\]]+\]|RFC[ -]?\d+`;
const SECTION = String.raw`(?:sections?|sec\.|appendix|§) ?[a-z\d]+(?:\.\d+)*`;
const POINTER =
  "(?:as )?(?:(?:defined|specified|described|given) (?:in|by)|imported from|according to|see|from|per|in)";
const SOURCE =
  `(?:${SECTION} (?:of|in) )?(?<cited>${CITATION})(?: (?<alias>${CITATION})| \\((?:STD|BCP) ?\\d+\\))?` +
  `(?:,? ${SECTION}| \\(${SECTION}\\))?\\)?\\.?$`;

// Nothing else may stand in it: `<token from [HTTP], except "*">` is not that rule.
const REFERENCE = new RegExp(
  `^(?:(?:(?:as (?:defined by )?)?the )?(?!${POINTER} |${SECTION} of )["']?(?<name>${RULE_NAME})["']?` +
    `(?: rule| production| definition| element)?[,;:]? )?\\(?(?:${POINTER}:? )?${SOURCE}`,
  "i",
);
/** A few words on what the rule is, and where it is from: `<folding white space as per [RFC5322]>`. */
const GLOSSED_REFERENCE = new RegExp(`^(?<gloss>[\\w*/ -]+?)[,;]? \\(?${POINTER}:? ${SOURCE}`, "i");
const TRAILING_GLOSS = new RegExp(`^${POINTER} (?<cited>${CITATION}), (?<gloss>[a-z -]+)$`, "i");

/** Words by which a description makes something else of the rule that it describes. */
const QUALIFIER =
  /\b(?:except\w*|exclud\w*|but|not?|non|other|only|with|without|plus|followed|that|which|least|most|encod\w*|escaped|unicode|utf-?\d+)\b/i;
const DERIVATION = /\b(?:of|(?:upper|lower)[ -]?case)\b/i;

/** A reference takes a line or two. The expressions above could backtrack on much more. */
const LONGEST_REFERENCE = 500;
const BARE_NAME = new RegExp(`^${RULE_NAME}$`, "i");

/**
 * Reads `<name>`, `<name, see [URI], Section 3>` and the like. `<Defined in RFC 5234>` names no rule: as a
 * definition's whole body it means the rule of the same name.
 */
export function readProse(term: Term, definition: Definition): ProseReference | undefined {
  if (term.kind !== "prose" || term.text.length > LONGEST_REFERENCE) return undefined;
  const { text } = term;
  const ownName = term === definition.body && !definition.incremental ? definition.name : undefined;
  const isCore = ownName !== undefined && isCoreName(ownName) && ownName === ownName.toUpperCase();
  if (BARE_NAME.test(text)) return { name: text, citation: undefined };

  const exact = REFERENCE.exec(text)?.groups;
  if (exact) return citing(exact.name ?? (term === definition.body ? definition.name : undefined), exact);
  if (QUALIFIER.test(text)) return undefined;
  // A core rule that is described in words is the core rule.
  if (isCore) return { name: ownName, citation: "RFC5234" };
  const glossed = (GLOSSED_REFERENCE.exec(text) ?? TRAILING_GLOSS.exec(text))?.groups;
  return glossed && !DERIVATION.test(glossed.gloss!) ? citing(ownName, glossed) : undefined;
}

function citing(name: string | undefined, { cited, alias }: Record<string, string>): ProseReference | undefined {
  return name === undefined ? undefined : { name, citation: documentId(`${cited} ${alias}`) ?? cited!.slice(1, -1) };
}

/** The reference, if all that a definition does is to take its own name from elsewhere: `port = <port, see [URI]>`. */
export function borrowing(definition: Definition): ProseReference | undefined {
  if (definition.incremental || definition.errors.length > 0) return undefined;
  const found = readProse(definition.body, definition);
  return found?.name.toLowerCase() === definition.name.toLowerCase() ? found : undefined;
}

/** The identity of the cited document or, if the file has no list of references, the bare anchor. */
export function citedDocument(
  { references }: { readonly references: ReadonlyMap<string, string> },
  { citation }: ProseReference,
): string | undefined {
  return citation && (references.get(citation.toLowerCase()) ?? citation);
}

/** A document's identity or anchor as people write it. */
export function spell(document: string): string {
  return /^RFC\d+$/.test(document) ? `RFC ${document.slice(3)}` : `[${document}]`;
}
