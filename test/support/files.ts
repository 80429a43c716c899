import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export type Files = Record<string, string | Uint8Array>;

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** A file of this project, with LF line ends however it was checked out. */
export const readOwn = (path: string) => readFileSync(join(checkout, path), "utf8").replaceAll("\r", "");

/** Outside the checkout, and with a space in its path. */
export const freshFolder = () => realpathSync(mkdtempSync(join(tmpdir(), "abnf2ts test ")));

export function writeFiles(folder: string, files: Files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
