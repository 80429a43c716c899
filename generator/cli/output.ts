import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Output } from "../project/plan.js";
import { isGenerated } from "../project/provenance.js";
import { fail } from "../syntax/diagnostic.js";
import { onDisk } from "./files.js";

/** With LF line ends, as the generator wrote it before a checkout changed them. Empty if there is no file. */
export function currentText(path: string): string {
  return onDisk("read", path, () => (existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : ""));
}

export function findStale(outputs: readonly Output[]): Output[] {
  return outputs.filter(({ path, text }) => currentText(path) !== text);
}

/** Writes each file beside its place, and moves them in only when all are whole. It replaces nothing but its own work. */
export function writeOutputs(outputs: readonly Output[]): void {
  for (const { path } of outputs) {
    const isFile = onDisk("write", path, () => statSync(path, { throwIfNoEntry: false })?.isFile() ?? true);
    const text = isFile ? currentText(path) : undefined;
    if (text === undefined || (text && !isGenerated(text))) {
      fail({
        code: "not-generated",
        message: `${path} was not written by abnf2ts, so it is left as it is`,
        hint: "choose another output, or delete it first",
      });
    }
  }
  const moves: { path: string; draft: string; target: string }[] = [];
  try {
    for (const { path, text } of outputs) {
      onDisk("write", path, () => {
        const target = existsSync(path) ? realpathSync(path) : path;
        const draft = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
        mkdirSync(dirname(target), { recursive: true });
        moves.push({ path, draft, target });
        writeFileSync(draft, text);
      });
    }
    for (const { path, draft, target } of moves) onDisk("write", path, () => renameSync(draft, target));
  } finally {
    for (const { draft } of moves) if (existsSync(draft)) rmSync(draft);
  }
}
