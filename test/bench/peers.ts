// For each format, the library that a generated parser would replace, and the inputs on which the two are timed.
// Each is called with no settings, as ours is.

import { parse as parseLanguageTag } from "bcp-47";
import { parse as parseCookies } from "cookie";
import contentType from "fast-content-type-parse";
import { HTTPParser } from "http-parser-js";
import Papa from "papaparse";
import { parse as parseToml } from "smol-toml";
import { parseDictionary } from "structured-headers";
import * as formats from "./formats.js";
import { jsonDocument, times, tomlDocument, urls } from "./inputs.js";
import type { Contender } from "./measure.js";
import type { PUBLISHED } from "./published.js";

export interface Peer {
  name: string;
  /** The least that the peer's time over ours should be. */
  floor: number;
  inputs: () => string[];
  /** Turns a text into what the peer reads, before the clock starts. */
  prepare?: (text: string) => unknown;
  parse: Contender<never>;
  /** For a peer that does not throw on what it cannot read. */
  accepts?: (result: never, text: string) => boolean;
}

/** Too many for the branch predictor to learn. */
const many = (make: () => string) => () => times(2000, make);

/** One parser for all requests, as on a connection that is kept alive. */
function requestParser() {
  const parser = new HTTPParser(HTTPParser.REQUEST);
  let head: unknown;
  parser[HTTPParser.kOnHeadersComplete] = (info: unknown) => {
    head = info;
  };
  return (request: Buffer) => parser.execute(request) === request.length && head;
}

export const PEERS = {
  "media-type": {
    name: "fast-content-type-parse",
    floor: 1,
    inputs: many(formats.mediaType),
    parse: contentType.parse,
  },
  cookie: {
    name: "cookie",
    floor: 1.25,
    inputs: many(formats.cookieString),
    parse: parseCookies,
    accepts: (cookies: object, text) => Object.keys(cookies).length === text.split("; ").length,
  },
  dictionary: { name: "structured-headers", floor: 4, inputs: many(formats.dictionary), parse: parseDictionary },
  language: { name: "bcp-47", floor: 3, inputs: many(formats.languageTag), parse: parseLanguageTag },
  "date-time": {
    name: "`Date.parse`",
    floor: 1,
    inputs: many(formats.dateTime),
    parse: Date.parse,
    accepts: Number.isFinite,
  },
  csv: {
    name: "Papa Parse",
    floor: 1.5,
    inputs: () => times(2, () => formats.csvFile(100_000)),
    parse: (text: string) => Papa.parse(text),
    accepts: ({ errors }: { errors: unknown[] }) => errors.length === 0,
  },
  toml: { name: "smol-toml", floor: 1.5, inputs: () => times(5, () => tomlDocument(20_000)), parse: parseToml },
  http: {
    name: "http-parser-js",
    floor: 2.5,
    inputs: () => times(500, formats.browserRequest),
    prepare: (text) => Buffer.from(text),
    parse: requestParser(),
  },
  json: {
    name: "`JSON.parse`",
    floor: 0.5,
    inputs: () => [0, 2, 0, 2].map((indent) => jsonDocument(25_000, indent)),
    parse: JSON.parse,
  },
  uri: { name: "`new URL`", floor: 1, inputs: () => urls().slice(0, 5000), parse: (url: string) => new URL(url) },
} satisfies Partial<Record<keyof typeof PUBLISHED, Peer>>;
