import { stemOf } from "../../grammar/syntax/source.js";
import { obtain } from "../../support/maps.js";
import { documentId } from "../finding/document.js";
import { ByName } from "./by-name.js";
import { firstOf } from "./duplicates.js";
import type { GrammarFile } from "./file.js";

/** The patches that change one document alone are known by their names, and apply in this order. */
const KINDS = [/^rfc\d+-(?:errata|erratum)\b/i, /^rfc\d+-corrections$/i, /^rfc\d+-reading\b|\.reading-[\w-]+$/i];

const kindOf = ({ source }: GrammarFile): number => KINDS.findIndex((kind) => kind.test(stemOf(source)));

/** Whether a patch is named as a change to one RFC, as `rfc5322-erratum-1908.abnf` and `rfc2045-reading-tab.abnf` are. */
export const isErrata = (patch: GrammarFile): boolean => kindOf(patch) >= 0;

/** Whether it is of the RFC's published errata, and not what we make of the RFC. */
export const isPublished = (patch: GrammarFile): boolean => kindOf(patch) === 0;

export function corrects(patch: GrammarFile, file: GrammarFile): boolean {
  const stem = stemOf(patch.source);
  const ofOtherDocument = /^(.*)\.reading-[\w-]+$/.exec(stem)?.[1];
  return ofOtherDocument ? ofOtherDocument === stemOf(file.source) : isErrata(patch) && documentId(stem) === file.id;
}

/** `rfc2045-reading-tab.abnf` for an RFC, and `spec.reading-tab.abnf` for any other document, such as `spec.md`. */
export function nameOfReading({ id, source }: GrammarFile, rule: string): string {
  return `${id?.startsWith("RFC") ? `${id.toLowerCase()}-` : `${stemOf(source)}.`}reading-${rule.toLowerCase()}.abnf`;
}

const correctedFiles = new WeakMap<GrammarFile, WeakMap<GrammarFile, GrammarFile>>();

/** The document as if it had been printed with its corrections. Other files' rules of the same names stay as they are. */
export function withErrata(published: GrammarFile, patches: readonly GrammarFile[]): GrammarFile {
  return patches
    .filter((patch) => corrects(patch, published))
    .sort((a, b) => kindOf(a) - kindOf(b))
    .reduce((file, patch) => {
      const byPatch = obtain(correctedFiles, file, () => new WeakMap());
      return obtain(byPatch, patch, () => corrected(file, patch));
    }, published);
}

function corrected(file: GrammarFile, patch: GrammarFile): GrammarFile {
  const rules = new ByName(file.rules.keyOf, file.rules);
  for (const rule of patch.rules.values()) {
    const { name } = firstOf(rule);
    const old = rules.get(name);
    rules.set(name, rule.base || !old ? rule : { ...old, increments: [...old.increments, ...rule.increments] });
  }
  return { ...file, rules };
}
