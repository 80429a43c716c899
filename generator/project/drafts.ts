import { posix } from "node:path";
import { toJavaScript } from "../emit/javascript.js";
import type { Source } from "../syntax/source.js";

/** The files of a project, by the paths that its config gives them. */
export interface Workspace {
  read(path: string): Source;
  /** The files under a folder, in order and relative to it. Undefined if the path is not a folder. */
  list(path: string): string[] | undefined;
  /** What regenerates the output. */
  readonly command: string;
  onProgress?(doing: string): void;
}

/** A file's text without its header, and the lines for the header. */
export interface Draft {
  readonly path: string;
  readonly origin: readonly string[];
  readonly text: string;
}

/** One spelling for a path, so that output is the same on every system. */
export const tidy = (path: string): string => posix.normalize(path.replaceAll("\\", "/"));

/** The draft's text is TypeScript, and its path is that of the JavaScript. */
export async function inJavaScript({ path, origin, text }: Draft): Promise<Draft[]> {
  const { code, declarations } = await toJavaScript(text);
  return [
    { path, origin, text: code },
    { path: path.replace(/\.(m?)js$/, ".d.$1ts"), origin, text: declarations },
  ];
}

export function copyOf(from: string, path: string, { read }: Workspace): Draft {
  return { path, origin: [`Copied from: ${tidy(from)}`], text: read(from).text.replaceAll("\r\n", "\n") };
}
