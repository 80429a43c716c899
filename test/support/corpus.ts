// The data's archive of RFCs. It is unpacked once, into a cache that later runs share.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { dataPath, hasData } from "./data.js";

const archive = dataPath("corpus/corpus.tar.xz");

/** Tests that need the corpus use `describe.skipIf(!hasCorpus)`. */
export const hasCorpus = hasData && existsSync(archive);

function unpack(): string {
  const key = createHash("sha256").update(userInfo().username).update(readFileSync(archive)).digest("hex");
  const cache = join(tmpdir(), `abnf2ts-corpus-${key.slice(0, 16)}`);
  if (existsSync(cache)) return cache;
  // Test files run side by side, so the cache appears whole or not at all.
  const draft = mkdtempSync(`${cache}-`);
  try {
    execFileSync("tar", ["-xJf", archive, "-C", draft]);
    renameSync(join(draft, "corpus"), cache);
  } catch (error) {
    if (!existsSync(cache)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return cache;
}

let folder: string | undefined;

/** The folder that holds `rfcN.txt`, `errata.json` and `index.txt`, or a file in it. Do not write there. */
export function corpusPath(...parts: string[]): string {
  folder ??= unpack();
  return join(folder, ...parts);
}

export function corpusSource(rfc: number) {
  const name = `rfc${rfc}.txt`;
  return { name, text: readFileSync(corpusPath(name), "utf8") };
}
