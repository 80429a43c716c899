import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { fail } from "../syntax/diagnostic.js";
import type { Source } from "../syntax/source.js";

/** Room for the feed of all errata, several times over. */
export const LARGEST_FILE = 64 * 2 ** 20;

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

/** Reads a UTF-8 file, under the name that it was asked for by. */
export function readSource(path: string): Source {
  return { name: path, text: new TextDecoder().decode(readBytes(path)) };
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
