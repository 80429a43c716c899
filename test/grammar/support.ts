import { loadGrammar } from "../../generator/documents/load.js";
import { diagnosticsFor, findRule } from "../../generator/grammar/select.js";
import { show } from "./show.js";

const sources = (files = {}) => Object.entries(files).map(([name, text]) => ({ name, text }));

/** Imports and patches are given by file name. */
export function load(text: string, { name = "main", imports, patches, ...settings } = {}) {
  return loadGrammar({ grammar: { name, text }, imports: sources(imports), patches: sources(patches), ...settings });
}

/** A rule's body, with each reference as `file:name`. */
export function bodyOf(grammar, name: string) {
  const nameOf = (id) => {
    const { name, span, origin } = grammar.rules[id];
    return `${origin === "core" ? "core" : span.source.name}:${name}`;
  };
  return show(findRule(grammar, name).body, nameOf);
}

export const told = (grammar, name: string) => diagnosticsFor(grammar, [findRule(grammar, name)]);

export const codes = (grammar, name: string) => told(grammar, name).map(({ code }) => code);
