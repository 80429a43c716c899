import { readCount } from "../../grammar/counts.js";
import { namesInExceptions } from "../../grammar/except-prose.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { type Definition, termsOf } from "../../grammar/syntax/tree.js";
import { append } from "../../support/maps.js";
import type { KeyOf } from "./by-name.js";

export const isAppendix = (section: Definition["section"]): boolean => /^[A-Z]/.test(section?.number ?? "");

export function describeSection(section: Definition["section"]): string {
  if (!section?.number) return section ? `"${section.title}"` : "the document";
  return `${isAppendix(section) ? "appendix" : "section"} ${section.number}`;
}

/** The definitions in the given sections and their subsections, with those from elsewhere that they need. */
export function inSections(
  all: readonly Definition[],
  sections: readonly string[],
  keyOf: KeyOf,
): readonly Definition[] {
  if (sections.length === 0) return all;
  const kept = new Set(all.filter((definition) => sections.some((section) => isIn(definition, section))));
  const settled = new Set([...kept].flatMap(({ name, incremental }) => (incremental ? [] : keyOf(name))));
  const elsewhere = new Map<string, Definition[]>();
  for (const definition of all) {
    const name = keyOf(definition.name);
    if (!settled.has(name)) append(elsewhere, name, definition);
  }
  for (const definition of kept) {
    for (const name of [definition.name, ...namesIn(definition)].map(keyOf)) {
      for (const needed of elsewhere.get(name) ?? []) kept.add(needed);
      elsewhere.delete(name);
    }
  }
  return all.filter((definition) => kept.has(definition));
}

export function unknownSections(all: readonly Definition[], sections: readonly string[], file: string): Diagnostic[] {
  const known = [...new Set(all.flatMap(({ section }) => section?.number || []))];
  return sections
    .filter((section) => !all.some((definition) => isIn(definition, section)))
    .map((section) => ({
      severity: "error",
      code: "unknown-section",
      message: `${file} has no ABNF in section "${section}"`,
      hint: known.length > 0 ? `it has ABNF in ${known.join(", ")}` : "it has no numbered sections with ABNF",
    }));
}

/** The names that a definition uses, as it spells them, `<name>` included. */
export function namesIn(definition: Definition): string[] {
  const names = termsOf(definition.body).flatMap((term) => {
    if (term.kind === "name") return term.name;
    return term.kind === "prose" ? (readCount(term.text)?.item.names ?? term.text) : [];
  });
  return [...names, ...namesInExceptions(definition)];
}

function isIn({ section }: Definition, wanted: string): boolean {
  const number = wanted.toLowerCase().replace(/^(section|appendix)\s*|\.$/g, "");
  return section !== undefined && `${section.number}.`.toLowerCase().startsWith(`${number}.`);
}
