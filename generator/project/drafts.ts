import { posix, win32 } from "node:path";
import type TypeScript from "typescript";
import { toJavaScript } from "../compiler/emit/javascript.js";
import type { Source, Span } from "../grammar/syntax/source.js";

/** The files of a project, by the paths that its config gives them. */
export interface Workspace {
  read(path: string): Source;
  /** The files under a folder, in order and relative to it. Undefined if the path is not a folder. */
  list(path: string): string[] | undefined;
  /** The absolute path, for TypeScript to find installed packages from. */
  resolve(path: string): string;
  /** How TypeScript reads those, and the files that converters and hand-written code import. */
  compilerHost(options: TypeScript.CompilerOptions): TypeScript.CompilerHost;
  /** What regenerates the output. */
  readonly command: string;
  /** Where a setting stands, if the config is a file. */
  readonly spanOfSetting?: ((path: readonly PropertyKey[]) => Span) | undefined;
  onProgress?(doing: string): void;
}

/** A file's text without its header, and the lines for the header. */
export interface Draft {
  readonly path: string;
  readonly origin: readonly string[];
  readonly text: string;
  /** For a copy, the name of the original, which is where an error in it is to be mended. */
  readonly original?: string;
  /** For a copy, the original's path in the config. */
  readonly from?: string;
  /** Whether it is a grammar's module, which linters and formatters are told to skip. */
  readonly isModule?: boolean;
}

/** One spelling for a path, so that output is the same on every system. */
export function tidy(path: string): string {
  const slashed = path.replaceAll("\\", "/");
  // POSIX's rules would make the network path //host/share a local one.
  return slashed.startsWith("//") ? win32.normalize(path).replaceAll("\\", "/") : posix.normalize(slashed);
}

/** The draft's text is TypeScript, and its path is that of the JavaScript. */
export async function inJavaScript(draft: Draft): Promise<Draft[]> {
  const { code, declarations } = await toJavaScript(draft.text, draft.path.endsWith(".cjs") ? "commonjs" : "module");
  return [
    { ...draft, text: code },
    { ...draft, path: draft.path.replace(/\.([cm]?)js$/, ".d.$1ts"), text: declarations },
  ];
}

export function copyOf(from: string, path: string, { read }: Workspace): Draft {
  const original = read(from);
  return {
    path,
    origin: [`Copied from: ${tidy(from)}`],
    text: original.text.replaceAll("\r\n", "\n"),
    original: original.name,
    from,
  };
}
