import type TypeScript from "typescript";
import { type Diagnostic, DiagnosticError, fail } from "../grammar/syntax/diagnostic.js";
import type { Span } from "../grammar/syntax/source.js";
import type { Draft, Workspace } from "./drafts.js";
import { type Compiler, loadSources, type Sources } from "./sources.js";

/** One source, compiled to an ES module. */
export interface Built {
  /** Its path from `src/`, without the ending. */
  readonly stem: string;
  readonly origin: readonly string[];
  readonly code: string;
  readonly declarations: string;
  /** The first thing in it that CommonJS lacks. */
  readonly moduleOnly: { readonly feature: string; readonly span: Span } | undefined;
}

/** Compiles the drafts that lie under the folder, and what they import from there. Any error is thrown. */
export function buildSources(folder: string, drafts: readonly Draft[], workspace: Workspace): Built[] {
  const sources = loadSources(folder, drafts, workspace);
  // First, since a file from elsewhere is under other settings, and its errors would only mislead.
  const stray = [...sources.drafts].find(([file]) => !sources.nameOf(file.fileName))?.[1];
  if (stray) {
    fail({
      code: "bad-config",
      message: `the package imports ${stray.path}, which would be missing from it`,
      hint: `a package is built from the .ts files under ${folder}: move it there, or copy it there with "include"`,
    });
  }
  const errors = findErrors(sources);
  if (errors.length > 0) throw new DiagnosticError(errors);
  const built = [...sources.drafts].map(([file, { origin }]): Built => {
    const stem = sources.nameOf(file.fileName)!.replace(/(?:\.d)?\.ts$/, "");
    return { stem, origin, ...buildFile(sources, file) };
  });
  return built.sort((one, other) => (one.stem < other.stem ? -1 : 1));
}

function findErrors(sources: Sources): Diagnostic[] {
  const { ts, program } = sources;
  // After a syntax error, the others are mostly its echoes.
  const syntaxErrors = program.getSyntacticDiagnostics();
  const errors = syntaxErrors.length > 0 ? syntaxErrors : ts.getPreEmitDiagnostics(program);
  return errors.map(({ code, messageText, file, start = 0, length = 0 }) => ({
    severity: "error",
    code: "typescript",
    message: `${ts.flattenDiagnosticMessageText(messageText, " ").replace(/ +/g, " ")} [TS${code}]`,
    ...(file && { span: spanIn(sources, file, start, start + length) }),
  }));
}

function buildFile(sources: Sources, file: TypeScript.SourceFile): Omit<Built, "stem" | "origin"> {
  const { ts, program } = sources;
  // A declaration file emits nothing, and stands for itself.
  const emitted = { code: "export {};\n", declarations: file.text };
  program.emit(file, (path, text) => {
    emitted[path.endsWith(".js") ? "code" : "declarations"] = text;
  });
  const node = findModuleOnly(ts, file);
  const moduleOnly = node && {
    feature: ts.isMetaProperty(node) ? "import.meta" : "await outside a function",
    span: spanIn(sources, file, node.getStart(file), node.end),
  };
  return { ...emitted, moduleOnly };
}

function findModuleOnly(ts: Compiler, node: TypeScript.Node, isTopLevel = true): TypeScript.Node | undefined {
  if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) return node;
  if (isTopLevel && (ts.isAwaitExpression(node) || node.kind === ts.SyntaxKind.AwaitKeyword)) return node;
  return node.forEachChild((child) => findModuleOnly(ts, child, isTopLevel && !ts.isFunctionLike(node)));
}

function spanIn({ drafts }: Sources, file: TypeScript.SourceFile, start: number, end: number): Span {
  const draft = drafts.get(file);
  return { source: { name: draft?.original ?? draft?.path ?? file.fileName, text: file.text }, start, end };
}
