// A package's sources as one TypeScript program, as `tsc --strict` would see them once they were written. They are
// still in memory, so the compiler finds them laid over the disk. From the disk come installed packages' types, and
// hand-written files that the sources import.

import { posix } from "node:path";
import type TypeScript from "typescript";
import { loadCompiler } from "../compiler/emit/javascript.js";
import { obtain } from "../support/maps.js";
import { type Draft, tidy, type Workspace } from "./drafts.js";
import { isUntouched } from "./provenance.js";

export type Compiler = typeof TypeScript;

export interface Sources {
  readonly ts: Compiler;
  readonly program: TypeScript.Program;
  /** The program's files, other than those of TypeScript and of installed packages. */
  readonly drafts: ReadonlyMap<TypeScript.SourceFile, Draft>;
  /** The path from `src/` of a TypeScript file that belongs in the package. */
  nameOf(path: string): string | undefined;
}

/** TypeScript's own declarations take longer to read than most packages, and a watcher would read them at each edit. */
const libraryFiles = new Map<string, TypeScript.SourceFile | undefined>();

/** Loads the drafts that lie under the folder, and all that they import. */
export function loadSources(folder: string, drafts: readonly Draft[], workspace: Workspace): Sources {
  const { ts, compilerOptions } = loadCompiler();
  const absolute = (path: string): string => tidy(workspace.resolve(path));
  const root = absolute(folder);
  const inMemory = new Map(drafts.map((draft) => [absolute(draft.path), draft]));
  const options: TypeScript.CompilerOptions = {
    ...compilerOptions,
    module: ts.ModuleKind.NodeNext,
    // Only the package's author knows where it is to run, so all is allowed.
    lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
    types: ["*"],
    strict: true,
    skipLibCheck: true,
    declaration: true,
    rewriteRelativeImportExtensions: true,
  };

  const host = workspace.compilerHost(options);
  const disk = { ...host };
  const readFile = (path: string): string | undefined => {
    if (path === posix.join(root, "../package.json")) return '{ "type": "module" }';
    if (inMemory.has(path)) return inMemory.get(path)!.text;
    const text = disk.readFile(path);
    if (text === undefined || !path.startsWith(`${root}/`)) return text;
    // An earlier output is about to be removed, so nothing may depend on it.
    return isUntouched(folder + path.slice(root.length), text.replaceAll("\r\n", "\n")) ? undefined : text;
  };
  Object.assign(host, {
    readFile,
    fileExists: (path: string) => readFile(path) !== undefined,
    directoryExists: (path: string) =>
      disk.directoryExists!(path) || [...inMemory.keys()].some((file) => file.startsWith(`${path}/`)),
    getCurrentDirectory: () => root,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
  });
  host.getSourceFile = (path, ...rest) => {
    const parse = () => disk.getSourceFile(path, ...rest);
    return path.startsWith(host.getDefaultLibLocation!()) ? obtain(libraryFiles, path, parse) : parse();
  };

  const nameOf = (path: string): string | undefined => {
    const describesJavaScript = path.endsWith(".d.ts") && host.fileExists(path.replace(/d\.ts$/, "js"));
    const belongs = path.startsWith(`${root}/`) && path.endsWith(".ts") && !describesJavaScript;
    return belongs ? path.slice(root.length + 1) : undefined;
  };
  /** It is read once more through the workspace, which then knows it as an input to watch. */
  const handWritten = ({ fileName, text }: TypeScript.SourceFile): Draft => {
    const path = posix.relative(absolute("."), fileName);
    return { path, origin: [`Compiled from: ${path}`], text, original: workspace.read(path).name };
  };

  const program = ts.createProgram([...inMemory.keys()].filter(nameOf), options, host);
  const own = program
    .getSourceFiles()
    .filter((file) => !program.isSourceFileDefaultLibrary(file) && !program.isSourceFileFromExternalLibrary(file));
  const ownDrafts = new Map(own.map((file) => [file, inMemory.get(file.fileName) ?? handWritten(file)]));
  return { ts, program, drafts: ownDrafts, nameOf };
}
