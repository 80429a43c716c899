/** An RFC's text cannot say which later ones obsolete it, so its publisher is asked. */
import { closeSync, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { MASTHEAD_LENGTH, readMasthead } from "../../documents/citations/masthead.js";
import { type FetchSuccessors, rfcNumber } from "../../project/rfcs/shelf.js";
import { append } from "../../support/maps.js";
import { onDisk } from "../files.js";
import { download } from "./download.js";

/** An RFC's record is a few kilobytes. */
const LARGEST_RECORD = 2 ** 20;

/** Reads the head of each RFC in the folders, when first asked. */
export function successorsInFolder(folders: readonly string[]): FetchSuccessors {
  let successors: Map<string, number[]> | undefined;
  return async (number) => {
    successors ??= readHeads(folders.filter(existsSync));
    return successors.get(`RFC${number}`) ?? [];
  };
}

function readHeads(folders: readonly string[]): Map<string, number[]> {
  const paths = new Map<number, string>();
  for (const folder of folders.toReversed()) {
    for (const name of onDisk("read", folder, () => readdirSync(folder))) {
      const number = /^rfc([1-9]\d*)\.txt$/.exec(name)?.[1];
      if (number) paths.set(Number(number), join(folder, name));
    }
  }
  const successors = new Map<string, number[]>();
  for (const [number, path] of paths) {
    const text = onDisk("read", path, () => headOf(path));
    for (const earlier of new Set(readMasthead({ name: path, text }).obsoletes)) append(successors, earlier, number);
  }
  return successors;
}

function headOf(path: string): string {
  const bytes = Buffer.alloc(MASTHEAD_LENGTH);
  const file = openSync(path, "r");
  try {
    return bytes.toString("utf8", 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** The RFC Editor keeps a record, `rfcN.json`, beside each text. A mirror may have none, or a web page in its place. */
export async function successorsOnServer(text: URL): Promise<number[]> {
  const answer = await download(new URL(text.href.replace(/txt$/, "json")), { largest: LARGEST_RECORD });
  try {
    const ids: string[] = JSON.parse(answer?.text ?? "{}").obsoleted_by ?? [];
    return ids.flatMap((id) => rfcNumber(id.trim()) ?? []);
  } catch {
    return [];
  }
}
