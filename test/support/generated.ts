import { type BuildOptions, buildSync, transformSync } from "esbuild";
import { compile } from "../../generator/compiler/compile/compile.js";
import type { Settings } from "../../generator/compiler/compile/program.js";
import { emitModule } from "../../generator/compiler/emit/module.js";
import { type GrammarInput, loadGrammar } from "../../generator/documents/load.js";
import type { Grammar } from "../../generator/grammar/model.js";
import { obtain } from "../../generator/support/maps.js";

export const abnf = (text: string, name = "test.abnf") => ({ name, text });

export const grammarOf = (text: string) => loadGrammar({ grammar: abnf(text) });

export const generateSource = (grammar: Grammar, settings?: Settings) => emitModule(compile(grammar, settings));

const withoutTypes = (source: string) => transformSync(source, { loader: "ts", target: "es2022" }).code;

/** The engines are most of a module, and most modules take the same parts of them as some earlier one. */
const knownEngines = new Map<string, string>();

function toJavaScript(source: string): string {
  const [engines] = /^\/\/ The engines\..*(?=^\/\/ The tables\.)/ms.exec(source) ?? [];
  if (!engines) return withoutTypes(source);
  const script = withoutTypes(source.replace(engines, "THE_ENGINES();\n"));
  return script.replace("THE_ENGINES();", () => obtain(knownEngines, engines, () => withoutTypes(engines)));
}

/** Runs generated TypeScript and gives its exports. The test runner's own loader would slow every access down. */
export function runSource(source: string) {
  const names: string[] = [];
  const script = toJavaScript(source).replace(
    /^export ((?:async )?(?:function\*?|const|class) ([\w$]+))/gm,
    (_, rest, name) => {
      names.push(name);
      return rest;
    },
  );
  // In a block, as in a module, two functions cannot have one name.
  // biome-ignore lint/suspicious/noExplicitAny: the exports depend on the grammar
  return new Function(`"use strict";{${script};return {${names}};}`)() as Record<string, any>;
}

/** The same for a module with all that it imports. */
export function runBundle(options: BuildOptions) {
  const [output] = buildSync({ ...options, bundle: true, write: false, format: "cjs", target: "es2022" }).outputFiles;
  const module = { exports: {} };
  new Function("module", `"use strict";${output.text}`)(module);
  return { ...module.exports } as ReturnType<typeof runSource>;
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
