import { transformSync } from "esbuild";
import { compile } from "../../generator/compiler/compile/compile.js";
import type { Settings } from "../../generator/compiler/compile/program.js";
import { emitModule } from "../../generator/compiler/emit/module.js";
import { type GrammarInput, loadGrammar } from "../../generator/documents/load.js";
import type { Grammar } from "../../generator/grammar/model.js";

export const abnf = (text: string, name = "test.abnf") => ({ name, text });

export const grammarOf = (text: string) => loadGrammar({ grammar: abnf(text) });

export const generateSource = (grammar: Grammar, settings?: Settings) => emitModule(compile(grammar, settings));

/** Runs generated TypeScript and gives its exports. The test runner's own loader would slow every access down. */
export function runSource(source: string) {
  const module = { exports: {} };
  new Function(
    "module",
    `"use strict";${transformSync(source, { loader: "ts", format: "cjs", target: "es2022" }).code}`,
  )(module);
  // biome-ignore lint/suspicious/noExplicitAny: the exports depend on the grammar
  return { ...module.exports } as Record<string, any>;
}

export async function generateModule(options: GrammarInput & Settings) {
  return runSource(generateSource(await loadGrammar(options), options));
}

/** A module from ABNF text. */
export const moduleOf = (text: string, settings?: Settings) => generateModule({ grammar: abnf(text), ...settings });

/** The error that some work throws, or undefined. */
export function thrown(work: () => unknown) {
  try {
    work();
  } catch (error) {
    return error;
  }
}
