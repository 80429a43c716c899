import type { CompilerOptions } from "typescript";

export interface JavaScript {
  readonly code: string;
  readonly declarations: string;
}

/** Turns a TypeScript module into JavaScript and its declarations. */
export async function toJavaScript(source: string): Promise<JavaScript> {
  const { ts, compilerOptions } = await loadCompiler();
  return {
    code: ts.transpileModule(source, { compilerOptions }).outputText,
    declarations: ts.transpileDeclaration(source, { compilerOptions }).outputText,
  };
}

/** JavaScript that is only to be run: it has neither declarations nor comments. */
export async function toBareJavaScript(source: string): Promise<string> {
  const { ts, compilerOptions } = await loadCompiler();
  return ts.transpileModule(source, { compilerOptions: { ...compilerOptions, removeComments: true } }).outputText;
}

/** TypeScript is slow to load, so it is imported only when needed. */
async function loadCompiler() {
  const { default: ts } = await import("typescript");
  const compilerOptions: CompilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    newLine: ts.NewLineKind.LineFeed,
    verbatimModuleSyntax: true,
  };
  return { ts, compilerOptions };
}
