import type { CompilerOptions } from "typescript";
import { loadTypeScript } from "./typescript.js";

export interface JavaScript {
  readonly code: string;
  readonly declarations: string;
}

/** As the `type` of a `package.json` has them. */
export type ModuleFormat = "module" | "commonjs";

/** Turns an emitted module, which states the types of its exports, into JavaScript and its declarations. */
export async function toJavaScript(source: string, format: ModuleFormat = "module"): Promise<JavaScript> {
  const { ts, compilerOptions } = loadCompiler(format);
  return {
    code: ts.transpileModule(source, { compilerOptions }).outputText,
    declarations: ts.transpileDeclaration(source, { compilerOptions }).outputText,
  };
}

/** JavaScript that is only to be run: it has neither declarations nor comments. */
export function toBareJavaScript(source: string, format: ModuleFormat = "module"): string {
  const { ts, compilerOptions } = loadCompiler(format);
  return ts.transpileModule(source, { compilerOptions: { ...compilerOptions, removeComments: true } }).outputText;
}

export function loadCompiler(format: ModuleFormat = "module") {
  const ts = loadTypeScript();
  const compilerOptions: CompilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: format === "module" ? ts.ModuleKind.ESNext : ts.ModuleKind.CommonJS,
    newLine: ts.NewLineKind.LineFeed,
    verbatimModuleSyntax: format === "module",
  };
  return { ts, compilerOptions };
}
