import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { fail } from "../syntax/diagnostic.js";
import type { Source } from "../syntax/source.js";

/** Room for the feed of all errata, several times over. */
export const LARGEST_FILE = 64 * 2 ** 20;

/** Turns a failure of the file system into a message that names the file. */
export function onDisk<T>(doing: string, path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    if (!cause) throw error;
    return fail({ code: "bad-file", message: `cannot ${doing} ${path}: ${cause}` });
  }
}

export function readBytes(path: string): Uint8Array {
  return onDisk("read", path, () => {
    if (statSync(path).size > LARGEST_FILE) {
      fail({ code: "limit", message: `${path} is larger than the limit of ${LARGEST_FILE / 2 ** 20} MB` });
    }
    return readFileSync(path);
  });
}

/** Reads a UTF-8 file, under the name that it was asked for by. */
export function readSource(path: string): Source {
  return { name: path, text: new TextDecoder().decode(readBytes(path)) };
}

/** The files under a folder, sorted and relative to it. Undefined if the path is not a folder. */
export function listFiles(folder: string): string[] | undefined {
  return onDisk("read", folder, () => {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
    return readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
      .sort();
  });
}
