import ts from "typescript";
import { obtain } from "../../generator/support/maps.js";

/** Every check that tsc has, with neither Node's types nor any package's. */
const STRICTEST: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2020.d.ts", "lib.webworker.d.ts"],
  types: [],
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  noPropertyAccessFromIndexSignature: true,
  noImplicitOverride: true,
  noImplicitReturns: true,
  noFallthroughCasesInSwitch: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  allowUnreachableCode: false,
  allowUnusedLabels: false,
  verbatimModuleSyntax: true,
  isolatedModules: true,
  erasableSyntaxOnly: true,
  skipLibCheck: true,
  noEmit: true,
};

/** TypeScript's own declarations take longer to read than most modules take to check. */
const libraryFiles = new Map<string, ts.SourceFile | undefined>();

/** Type-checks files, given by name, that exist only in memory. */
export function typeErrors(files: Record<string, string>, changes: ts.CompilerOptions = {}): string[] {
  const options = { ...STRICTEST, ...changes };
  const texts = new Map(Object.entries(files).map(([name, text]) => [`/${name}`, text]));
  const host = ts.createCompilerHost(options);
  const { readFile, fileExists, getSourceFile } = host;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  host.getSourceFile = (path, ...rest) => {
    const parse = () => getSourceFile(path, ...rest);
    return path.startsWith(host.getDefaultLibLocation()) ? obtain(libraryFiles, path, parse) : parse();
  };
  host.readFile = (path) => texts.get(path) ?? readFile(path);
  host.fileExists = (path) => texts.has(path) || fileExists(path);
  const program = ts.createProgram([...texts.keys()], options, host);
  return ts.getPreEmitDiagnostics(program).map((diagnostic) => ts.formatDiagnostic(diagnostic, host).trim());
}

/** A file that compiles only if each type, in which `m` is the module, is exactly the one that it is paired with. */
export const pin = (module, pairs) => `import type * as m from "./${module}.js";
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
${pairs.map(([actual, expected], index) => `export const holds${index}: Same<${actual}, ${expected}> = true;`).join("\n")}`;
