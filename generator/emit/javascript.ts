import type { CompilerOptions } from "typescript";

export interface JavaScript {
  readonly code: string;
  readonly declarations: string;
}

/** Turns a TypeScript module into JavaScript and its declarations. The compiler is loaded only here: it is slow to. */
export async function toJavaScript(source: string): Promise<JavaScript> {
  const { default: ts } = await import("typescript");
  const compilerOptions: CompilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    newLine: ts.NewLineKind.LineFeed,
    verbatimModuleSyntax: true,
  };
  return {
    code: ts.transpileModule(source, { compilerOptions }).outputText,
    declarations: ts.transpileDeclaration(source, { compilerOptions }).outputText,
  };
}
