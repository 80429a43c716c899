import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { fail } from "../grammar/syntax/diagnostic.js";
import type { Source } from "../grammar/syntax/source.js";

/** Room for the feed of all errata, several times over. */
export const LARGEST_FILE = 64 * 2 ** 20;

/** What a pipe holds, so one read empties it. */
const PIECE_SIZE = 2 ** 16;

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

/** It reads in pieces, since a pipe or a device does not tell its size. */
export function readBytes(path: string): Uint8Array {
  return onDisk("read", path, () => {
    const file = openSync(path, "r");
    try {
      const pieces: Uint8Array[] = [];
      for (let total = 0; total <= LARGEST_FILE; ) {
        const piece = Buffer.allocUnsafe(PIECE_SIZE);
        const size = readSync(file, piece);
        if (size === 0) return Buffer.concat(pieces);
        pieces.push(piece.subarray(0, size));
        total += size;
      }
      return fail({ code: "limit", message: `${path} is larger than the limit of ${LARGEST_FILE / 2 ** 20} MB` });
    } finally {
      closeSync(file);
    }
  });
}

const readText = (path: string): string => new TextDecoder().decode(readBytes(path));

/** Reads a UTF-8 file, under the name that it was asked for by. A document's includes are read when it is loaded. */
export const readSource = (path: string): Source => readWatchedSource(path, () => {});

/** As `readSource`, and tells of each file before it is read. */
export function readWatchedSource(path: string, onInput: (path: string) => void): Source {
  onInput(path);
  const include = (name: string) => readIncluded(dirname(path), name, onInput);
  // Not enumerable, so that a source can still be cloned, or sent to a worker, as plain data.
  return Object.defineProperty({ name: path, text: readText(path) }, "include", { value: include });
}

/** A document may come from anyone, so it reaches only the files in and below its own folder. */
function readIncluded(folder: string, name: string, onInput: (path: string) => void): Source {
  const refuse = (message: string) => fail({ code: "bad-include", message });
  const path = join(folder, name);
  if (!isInside(path, folder)) refuse("it is not in or below the document's folder");
  onInput(path);
  onDisk("read", path, () => {
    if (!isInside(realpathSync(path), realpathSync(folder))) refuse("a link leads out of the document's folder");
    // Reading a pipe or a device might never end.
    if (!statSync(path).isFile()) refuse("it is not a regular file");
  });
  return { name: path, text: readText(path) };
}

function isInside(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** With its byte-order mark, for a file that is to be written again. */
export function readVerbatim(path: string): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(readBytes(path));
}

/**
 * The plain files under a folder, sorted and relative to it. Undefined if the path is not a folder.
 * Pipes, devices and links that lead nowhere are left out.
 */
export function listFiles(folder: string, { followsLinks = true } = {}): string[] | undefined {
  const walk = (path: string, above: readonly string[]): string[] => {
    const real = realpathSync(path);
    if (above.includes(real)) return [];
    return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
      const inner = join(path, entry.name);
      const kind = followsLinks && entry.isSymbolicLink() && existsSync(inner) ? statSync(inner) : entry;
      if (kind.isDirectory()) return walk(inner, [...above, real]).map((name) => `${entry.name}/${name}`);
      return kind.isFile() ? [entry.name] : [];
    });
  };
  return onDisk("read", folder, () =>
    statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? walk(folder, []).sort() : undefined,
  );
}
