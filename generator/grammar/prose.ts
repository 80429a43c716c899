import { documentId } from "../syntax/documents/document.js";
import type { Definition, Term } from "../syntax/tree.js";

/** Prose that stands for a rule. */
export interface ProseReference {
  readonly name: string;
  /** The document that it cites: an anchor such as "URI", or "RFC3986". */
  readonly citation: string | undefined;
}

const RULE_NAME = String.raw`[a-z][a-z\d-]*`;
const CITATION = String.raw`\[[^[\]]+\]|RFC[ -]?\d+`;
const SECTION = String.raw`(?:sections?|sec\.|appendix|§) ?[a-z\d]+(?:\.\d+)*`;
const POINTER = "(?:as )?(?:(?:defined|specified|described|given) (?:in|by)|imported from|see|from|per|in)";

// Nothing else may stand in it: `<token from [HTTP], except "*">` is not that rule.
const REFERENCE = new RegExp(
  `^(?:(?:the )?(?!${POINTER} |${SECTION} of )["']?(${RULE_NAME})["']?(?: rule| production)?[,;:]? )?` +
    `\\(?(?:${POINTER}:? )?(?:${SECTION} (?:of|in) )?(${CITATION})(?: (${CITATION}))?(?:,? ${SECTION})?\\)?\\.?$`,
  "i",
);
const LONGEST_REFERENCE = 500;
const BARE_NAME = new RegExp(`^${RULE_NAME}$`, "i");

/**
 * Reads `<name>`, `<name, see [URI], Section 3>` and the like. `<Defined in RFC 5234>` names no rule: as a
 * definition's whole body it means the rule of the same name.
 */
export function readProse(term: Term, definition: Definition): ProseReference | undefined {
  if (term.kind !== "prose" || term.text.length > LONGEST_REFERENCE) return undefined;
  if (BARE_NAME.test(term.text)) return { name: term.text, citation: undefined };
  const match = REFERENCE.exec(term.text);
  const name = match?.[1] ?? (term === definition.body ? definition.name : undefined);
  if (!match || !name) return undefined;
  return { name, citation: documentId(`${match[2]} ${match[3]}`) ?? match[2]!.slice(1, -1) };
}

/** The reference, if all that a definition does is to take its own name from elsewhere: `port = <port, see [URI]>`. */
export function borrowing(definition: Definition): ProseReference | undefined {
  if (definition.incremental || definition.errors.length > 0) return undefined;
  const found = readProse(definition.body, definition);
  return found?.name.toLowerCase() === definition.name.toLowerCase() ? found : undefined;
}

/** A document's identity or anchor as people write it. */
export function spell(document: string): string {
  return /^RFC\d+$/.test(document) ? `RFC ${document.slice(3)}` : `[${document}]`;
}
