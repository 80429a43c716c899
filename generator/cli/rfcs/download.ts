import { setTimeout as sleep } from "node:timers/promises";
import { DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import { openDispatcher } from "./proxy.js";

export interface Download {
  /** 200, or 304 if the copy that the request described is still current. */
  readonly status: number;
  readonly headers: Pick<Headers, "get">;
  readonly text: string;
}

export interface DownloadOptions {
  readonly largest: number;
  readonly headers?: Record<string, string>;
  readonly onBytes?: (count: number) => void;
  /** In milliseconds: the longest silence, and the longest that one attempt may take. */
  readonly patience?: { readonly silence: number; readonly total: number };
}

const PATIENCE = { silence: 20_000, total: 180_000 };

/** The pause before each further attempt, in milliseconds. */
const PAUSES = [250, 1_000];

/** Someone is waiting at the terminal. A server that asks for a longer pause is reported instead. */
const LONGEST_PAUSE = 10_000;

const ABSENT = new Set([404, 410]);
const PASSING = new Set([408, 425, 429, 500, 502, 503, 504]);

/** A failure that another attempt may not meet. */
class Setback extends Error {
  pause = 0;
}

/** Gives nothing if the server says that there is no such file. */
export async function download(url: URL, options: DownloadOptions): Promise<Download | undefined> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await downloadOnce(url, options);
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      const pause = Math.max(PAUSES[attempt] ?? Infinity, error.pause);
      if (pause > LONGEST_PAUSE) refuse(url, error.message);
      await sleep(pause);
    }
  }
}

export function refuse(url: URL, reason: string): never {
  const hint = "try again, or name a mirror or a folder with --from";
  return fail({ code: "bad-download", message: `cannot get ${url}: ${reason}`, hint });
}

/** fetch says only "fetch failed" or "terminated", and has the reason as the cause. */
function rootCause({ message, code, cause }: NodeJS.ErrnoException): string {
  return (cause instanceof Error && rootCause(cause)) || message || (code ?? "");
}

async function downloadOnce(url: URL, options: DownloadOptions): Promise<Download | undefined> {
  const { largest, headers = {}, onBytes, patience = PATIENCE } = options;
  const { fetch } = await import("undici");
  const dispatcher = await openDispatcher();
  const stop = new AbortController();
  const giveUp = (reason: string) => (): void => stop.abort(reason);
  const silence = setTimeout(giveUp(`nothing came for ${patience.silence / 1000} seconds`), patience.silence);
  const total = setTimeout(giveUp(`it took over ${patience.total / 1000} seconds`), patience.total);
  try {
    const response = await fetch(url, {
      headers: { "user-agent": "abnf2ts", ...headers },
      signal: stop.signal,
      dispatcher,
    });
    const { status } = response;
    if (url.protocol === "https:" && !response.url.startsWith("https:")) refuse(url, "it redirects away from HTTPS");
    if (ABSENT.has(status)) return undefined;
    if (PASSING.has(status)) {
      const pause = Number(response.headers.get("retry-after")) * 1000 || 0;
      throw Object.assign(new Setback(`the server answered ${status}`), { pause });
    }
    if (status !== 200 && status !== 304) refuse(url, `the server answered ${status}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > largest) refuse(url, `it is larger than the limit of ${largest / 2 ** 20} MB`);
      chunks.push(chunk);
      silence.refresh();
      onBytes?.(size);
    }
    return { status, headers: response.headers, text: Buffer.concat(chunks).toString() };
  } catch (error) {
    if (error instanceof DiagnosticError || error instanceof Setback) throw error;
    if (stop.signal.aborted) refuse(url, stop.signal.reason);
    throw new Setback(rootCause(error as Error));
  } finally {
    clearTimeout(silence);
    clearTimeout(total);
    stop.abort();
    await dispatcher.destroy();
  }
}
