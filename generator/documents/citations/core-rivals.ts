/**
 * A core rule needs no import, so a file that uses `CHAR` seldom means anyone else's. It does where it says so, as LDAP's
 * documents do of RFC 4512's `SP`, or where it writes `char` and so does the other file.
 */
import type { Definition } from "../../grammar/syntax/tree.js";
import { areEquivalent } from "../definitions/equivalence.js";
import { coreFile, type GrammarFile, isNamed } from "../definitions/file.js";
import { leadsFor } from "./citations.js";
import { decide, definitionIn, type Inquiry, type Origin } from "./origin.js";

export function restatesCoreRule(definition: Definition): boolean {
  const core = coreFile().rules.get(definition.name)?.base;
  return core !== undefined && areEquivalent(core, definition);
}

/** Those of the files whose own rule a core rule's name means in `user`. */
export function coreRivals(user: GrammarFile, name: string, files: readonly GrammarFile[]): GrammarFile[] {
  const differing = files.filter((file) => {
    const definition = definitionIn(file, name);
    return definition && !restatesCoreRule(definition);
  });
  if (differing.length === 0) return [];
  const named = leadsFor(user, name).find(({ evidence }) => evidence === "named")?.documents ?? [];
  const cited = differing.filter((file) => named.some((document) => isNamed(file, document)));
  if (cited.length > 0 || isSpelledAsCore(name)) return cited;
  return differing.filter((file) => definitionIn(file, name)!.name === name);
}

const isSpelledAsCore = (name: string): boolean => name === name.toUpperCase();

/** Only documents that the text points to are read: with nothing said, the core rule is the likelier. */
export function* findCoreRival(user: GrammarFile, name: string): Inquiry<Origin | undefined> {
  const heeded = isSpelledAsCore(name) ? ["named"] : ["named", "beside", "above", "grammar"];
  for (const { evidence, documents } of leadsFor(user, name).filter((lead) => heeded.includes(lead.evidence))) {
    const lenders = coreRivals(user, name, yield documents);
    if (lenders.length > 0)
      return decide(
        user,
        name,
        lenders.map((lender) => ({ lenders: [lender], via: [] })),
        evidence,
      );
  }
  return undefined;
}
