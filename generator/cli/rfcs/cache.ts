/** Keeps a large download between runs. The server is asked each time whether the copy is current, so it is never stale. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { writeFiles } from "../output.js";
import { type DownloadOptions, download } from "./download.js";

const headerValue = z.string().regex(/^[ -~]*$/);
const copySchema = z.object({ etag: headerValue.nullable(), modified: headerValue.nullable(), text: z.string() });

function cachePath(url: URL): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const name = createHash("sha256").update(url.href).digest("hex").slice(0, 32);
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "abnf2ts", `${name}.json`);
}

/** A cache that cannot be read or written costs only time. */
function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** What `read` refuses is not kept. */
export async function downloadCached<T>(
  url: URL,
  options: DownloadOptions,
  read: (text: string) => T,
): Promise<T | undefined> {
  const copy = ifPossible(() => copySchema.parse(JSON.parse(readFileSync(cachePath(url), "utf8"))));
  const headers = {
    ...(copy?.etag && { "if-none-match": copy.etag }),
    ...(copy?.modified && !copy.etag && { "if-modified-since": copy.modified }),
  };
  const answer = await download(url, { ...options, headers });
  if (!answer) return undefined;
  if (answer.status === 304 && copy) return read(copy.text);
  const result = read(answer.text);
  const fresh = { etag: answer.headers.get("etag"), modified: answer.headers.get("last-modified"), text: answer.text };
  if (fresh.etag || fresh.modified)
    ifPossible(() => writeFiles([{ path: cachePath(url), text: JSON.stringify(fresh) }]));
  return result;
}
