/** Where RFCs and their errata come from: the RFC Editor, a mirror or a folder. */
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import type { Feed } from "../../project/rfcs/amendments.js";
import { whyCutOff } from "../../project/rfcs/cut-off.js";
import { type FetchRfc, type FetchSuccessors, savedPath } from "../../project/rfcs/shelf.js";
import { obtain } from "../../support/maps.js";
import { splitFeed } from "../../tools/errata/feed.js";
import { LARGEST_FILE, onDisk, readSource, readVerbatim } from "../files.js";
import { downloadCached } from "./cache.js";
import { download } from "./download.js";
import { successorsInFolder, successorsOnServer } from "./successors.js";

const RFC_EDITOR = "https://www.rfc-editor.org/";

/** Several times the longest RFC, so only a wrong address gives more. */
const LARGEST_RFC = 16 * 2 ** 20;
const DOWNLOADS_AT_ONCE = 4;

export interface Publisher {
  readonly name: string;
  readonly rfc: FetchRfc;
  readonly successors: FetchSuccessors;
  /** Nothing if it has no `errata.json`. */
  feed(): Promise<Feed | undefined>;
}

/** The RFC Editor's own layout, and then that of a plain folder. */
const placesOf = (number: number): string[] => [`rfc/rfc${number}.txt`, `rfc${number}.txt`];

export function openPublisher(place?: string, onProgress?: (doing: string) => void): Publisher {
  const from = place ?? (process.env.ABNF2TS_FROM || RFC_EDITOR);
  if (!/^[a-z][a-z\d+.-]+:\/\//i.test(from)) return inFolder(from);
  const url = URL.canParse(from) ? new URL(from) : undefined;
  if (url?.protocol === "file:" && !url.host) return inFolder(fileURLToPath(url));
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    fail({ code: "usage", message: "--from takes a folder, or an http or https URL without a user name or password" });
  }
  return askedOnce(onServer(new URL(url.pathname.replace(/\/*$/, "/").replace(/^\/+/, "/"), url), onProgress));
}

/** A run that has to start afresh downloads nothing twice. */
function askedOnce(publisher: Publisher): Publisher {
  const rfcs = new Map<number, ReturnType<FetchRfc>>();
  const successors = new Map<number, ReturnType<FetchSuccessors>>();
  let feed: Promise<Feed | undefined> | undefined;
  return {
    name: publisher.name,
    rfc: (number, name) => obtain(rfcs, number, () => publisher.rfc(number, name)),
    successors: (number) => obtain(successors, number, () => publisher.successors(number)),
    feed: () => (feed ??= publisher.feed()),
  };
}

function inFolder(folder: string): Publisher {
  if (!onDisk("read", folder, () => statSync(folder).isDirectory())) {
    fail({
      code: "bad-file",
      message: `${folder} is not a folder`,
      hint: "name the one that holds rfcN.txt or errata.json",
    });
  }
  const feedPath = join(folder, "errata.json");
  return {
    name: folder,
    async rfc(number, name) {
      const path = placesOf(number)
        .map((place) => join(folder, place))
        .find(existsSync);
      return path === undefined ? undefined : { name, text: asRfc(number, path, readVerbatim(path)) };
    },
    successors: successorsInFolder([join(folder, "rfc"), folder]),
    feed: async () => (existsSync(feedPath) ? splitFeed(readSource(feedPath)) : undefined),
  };
}

function onServer(base: URL, onProgress?: (doing: string) => void): Publisher {
  const inTurn = pLimit(DOWNLOADS_AT_ONCE);
  let layout: number | undefined;
  let failure: unknown;

  async function getRfc(number: number, name: string): Promise<Source | undefined> {
    onProgress?.(`Getting RFC ${number}`);
    for (const [index, place] of placesOf(number).entries()) {
      if (layout !== undefined && index !== layout) continue;
      const url = new URL(place, base);
      const answer = await download(url, { largest: LARGEST_RFC });
      if (!answer) continue;
      layout = index;
      return { name, text: asRfc(number, url.href, answer.text) };
    }
    return undefined;
  }

  async function getFeed(url: URL): Promise<Feed | undefined> {
    const onBytes = (count: number): void => onProgress?.(`Getting the errata (${(count / 2 ** 20).toFixed(1)} MB)`);
    return downloadCached(url, { largest: LARGEST_FILE, onBytes }, (text) => splitFeed({ name: url.href, text }));
  }

  return {
    name: base.href,
    // After one failure, those that wait for their turn fail with it.
    rfc: (number, name) =>
      inTurn(() => {
        if (failure) throw failure;
        return getRfc(number, name).catch((error) => {
          failure = error;
          throw error;
        });
      }),
    successors: (number) => successorsOnServer(new URL(placesOf(number)[layout ?? 0]!, base)),
    feed: async () =>
      (await getFeed(new URL("errata.json", base))) ??
      (base.pathname.endsWith("/rfc/") ? getFeed(new URL("../errata.json", base)) : undefined),
  };
}

/** Servers answer with a page for people, and call it a success, where a file is missing or a login is due. */
function asRfc(number: number, place: string, text: string): string {
  if (/^\s*<(?:!doctype|html|head|body|h1|title|\?xml|!--)/i.test(text)) notRfc(place, "it is a web page");
  if (text.trim() === "") notRfc(place, "it is empty");
  const reason = whyCutOff(number, text);
  if (reason) {
    const hint = `get it from elsewhere with --from; or, if it is whole, save it as ${savedPath(`RFC${number}`, ".txt")}`;
    fail({ code: "bad-download", message: `${place} is cut off: ${reason}`, hint });
  }
  return text;
}

function notRfc(place: string, reason: string): never {
  return fail({ code: "bad-download", message: `${place} is not the text of an RFC: ${reason}` });
}
