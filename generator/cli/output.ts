import { randomUUID } from "node:crypto";
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fail } from "../grammar/syntax/diagnostic.js";
import type { Output } from "../project/plan.js";
import { isGenerated } from "../project/provenance.js";
import { onDisk } from "./files.js";

/** A file is first written under such a name. No two are alike, so runs may overlap. */
const temporaryName = (): string => `.abnf2ts-${randomUUID()}.tmp`;

export const isTemporary = (path: string): boolean => /\.abnf2ts-[\da-f-]+\.tmp$/.test(path);

/** With LF line ends, as the generator wrote it before a checkout changed them. */
export const readOutput = (path: string): string => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** Empty if there is no file, and undefined for a folder, a pipe or a device: reading one of those may never end. */
function currentText(path: string): string | undefined {
  return onDisk("read", path, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "";
    return stats.isFile() ? readOutput(path) : undefined;
  });
}

export function findStale(outputs: readonly Output[]): Output[] {
  return outputs.filter(({ path, text }) => currentText(path) !== text);
}

/** No output replaces anything but the generator's own work. `inputs` are written with them, all or none. */
export function writeOutputs(outputs: readonly Output[], inputs: readonly Output[] = []): void {
  for (const { path } of outputs) {
    const text = currentText(path);
    if (text === undefined || (text && !isGenerated(text))) {
      fail({
        code: "not-generated",
        message: `${path} was not written by abnf2ts, so it is left as it is`,
        hint: "choose another output, or delete it first",
      });
    }
  }
  writeFiles([...inputs, ...outputs]);
}

/** Writes each file beside its place, and moves them in only when all are whole. */
export function writeFiles(files: readonly Output[]): void {
  const moves: { path: string; temporary: string; target: string }[] = [];
  try {
    for (const { path, text } of files) {
      onDisk("write", path, () => {
        const target = followLinks(path);
        const temporary = join(dirname(target), temporaryName());
        mkdirSync(dirname(target), { recursive: true });
        moves.push({ path, temporary, target });
        writeLike(target, temporary, text);
      });
    }
    for (const { path, temporary, target } of moves) onDisk("write", path, () => renameSync(temporary, target));
  } finally {
    for (const { temporary } of moves) rmSync(temporary, { force: true });
  }
}

/** The file that writing to a path would change, even if it is still to be made. Links must not form a loop. */
export function followLinks(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return resolve(path);
  if (!stats.isSymbolicLink()) return realpathSync.native(path);
  return followLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}

/** Writes a new file with the permissions and the owner of the one that it is to replace. */
function writeLike(model: string, path: string, text: string): void {
  const stats = statSync(model, { throwIfNoEntry: false });
  writeFileSync(path, text, { flag: "wx", mode: stats?.mode });
  if (!stats) return;
  // Only root can give a file away.
  if (process.getuid?.() === 0) chownSync(path, stats.uid, stats.gid);
  // The umask has had its say on the mode given above.
  chmodSync(path, stats.mode);
}
