import { documentId } from "../syntax/documents/document.js";
import type { Definition, Term } from "../syntax/tree.js";

/** Prose that stands for a rule. */
export interface ProseReference {
  readonly name: string;
  /** The document that it cites: an anchor such as "URI", or "RFC3986". */
  readonly citation: string | undefined;
}

const ruleName = String.raw`[a-z][a-z\d-]*`;
const citation = String.raw`\[[^[\]]+\]|RFC[ -]?\d+`;
const section = String.raw`(?:sections?|sec\.|appendix|§) ?[a-z\d]+(?:\.\d+)*`;
const pointer = "(?:as )?(?:(?:defined|specified|described|given) (?:in|by)|imported from|see|from|per|in)";

// Nothing else may stand in it: `<token from [HTTP], except "*">` is not that rule.
const reference = new RegExp(
  `^(?:(?:the )?(?!${pointer} |${section} of )["']?(${ruleName})["']?(?: rule| production)?[,;:]? )?` +
    `\\(?(?:${pointer}:? )?(?:${section} (?:of|in) )?(${citation})(?: (${citation}))?(?:,? ${section})?\\)?\\.?$`,
  "i",
);
const longestReference = 500;
const bareName = new RegExp(`^${ruleName}$`, "i");

/**
 * Reads `<name>`, `<name, see [URI], Section 3>` and the like. `<Defined in RFC 5234>` names no rule: as a
 * definition's whole body it means the rule of the same name.
 */
export function readProse(term: Term, definition: Definition): ProseReference | undefined {
  if (term.kind !== "prose" || term.text.length > longestReference) return undefined;
  if (bareName.test(term.text)) return { name: term.text, citation: undefined };
  const match = reference.exec(term.text);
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
