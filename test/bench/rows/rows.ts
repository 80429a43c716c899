// The formats on which a generated parser is measured: where each comes from, its library, its inputs and its targets.

import * as first from "../formats.js";
import { flat, jsonDocument, reseed, times, tomlDocument, urls } from "../inputs.js";
import * as libraries from "./libraries.js";
import { fromRfc, type Origin, TOML, URI } from "./parsers.js";
import * as second from "./second-set.js";

type Inputs = () => string[];

export interface Row extends Origin {
  library: libraries.Library;
  /** The least that the library's time over ours should be. */
  floor: number;
  /** The second set is written apart from the first, and nothing is tuned to it. */
  sets: [first: Inputs, second: Inputs];
  /** Another row's grammar on other inputs, which stays out of the mean. */
  isExtra?: boolean;
}

/** By default, too many for the branch predictor to learn. */
export const both = (one: () => string, other: () => string, count = 2000): Row["sets"] => [
  () => times(count, one),
  () => times(count, other),
];

const row = (origin: Origin, library: libraries.Library, floor: number, sets: Row["sets"]): Row => ({
  ...origin,
  library,
  floor,
  sets,
});

const JSON_TEXT = fromRfc(8259, "JSON-text");

const tomlRow = (count: number, length: number) =>
  row(
    TOML,
    libraries.toml,
    1.4,
    both(
      () => tomlDocument(length),
      () => second.lockFile(length),
      count,
    ),
  );

const jsonRow = (indents: number[], length: number) =>
  row(JSON_TEXT, libraries.json, 0.55, [
    () => indents.map((indent) => jsonDocument(length, indent)),
    () => indents.map((indent) => second.eventFeed(length, indent)),
  ]);

const large = (base: Row): Row => ({ ...base, title: `${base.title}, 400 KB`, isExtra: true });

export const ROWS = {
  scim: row(fromRfc(7644, "FILTER"), libraries.scim, 1.5, both(first.scimFilter, second.scimFilter, 500)),
  sip: row(fromRfc(3261, "SIP-message"), libraries.sip, 1.5, both(first.sipRequest, second.sipMessage, 200)),
  icalendar: row(fromRfc(5545, "icalstream"), libraries.ical, 1.5, [
    () => [...times(40, () => first.calendar(1)), first.calendar(10), first.calendar(100)],
    second.savedCalendars,
  ]),
  syslog: row(fromRfc(5424, "SYSLOG-MSG"), libraries.syslog, 4, both(first.syslogLine, second.syslogLine, 1000)),
  sdp: row(fromRfc(8866, "session-description"), libraries.sdp, 4, [
    () => times(200, first.sessionDescription),
    second.savedSessions,
  ]),
  mail: row(fromRfc(5322, "address-list"), libraries.mail, 30, both(first.addressList, second.addressList, 300)),
  disposition: row(
    fromRfc(6266, "content-disposition"),
    libraries.disposition,
    1.2,
    both(first.disposition, second.disposition),
  ),
  forwarded: row(fromRfc(7239, "Forwarded"), libraries.forwarded, 2, both(first.forwarded, second.forwarded)),
  link: row(fromRfc(8288, "Link"), libraries.link, 2, both(first.link, second.link, 1000)),
  ldap: row(fromRfc(4515, "filter"), libraries.ldap, 2, both(first.ldapFilter, second.ldapFilter)),
  range: row(fromRfc(9110, "Range"), libraries.range, 2.25, both(first.range, second.range)),
  "cache-control": row(
    fromRfc(9111, "Cache-Control"),
    libraries.cacheControl,
    4,
    both(first.cacheControl, second.cacheControl),
  ),
  "set-cookie": row(
    fromRfc(6265, "set-cookie-string"),
    libraries.setCookie,
    5,
    both(first.setCookie, second.setCookie),
  ),
  "media-type": row(fromRfc(9110, "media-type"), libraries.contentType, 1.1, both(first.mediaType, second.mediaType)),
  cookie: row(fromRfc(6265, "cookie-string"), libraries.cookie, 1.25, both(first.cookieString, second.cookieString)),
  dictionary: row(fromRfc(9651, "sf-dictionary"), libraries.structured, 4, both(first.dictionary, second.dictionary)),
  language: row(fromRfc(5646, "Language-Tag"), libraries.language, 3, both(first.languageTag, second.languageTag)),
  "date-time": row(fromRfc(3339, "date-time"), libraries.date, 1.1, both(first.dateTime, second.dateTime)),
  csv: row(
    fromRfc(4180, "file"),
    libraries.papa,
    1.5,
    both(
      () => first.csvFile(100_000),
      () => second.csvFile(100_000),
      2,
    ),
  ),
  toml: tomlRow(5, 20_000),
  http: row(fromRfc(9112, "HTTP-message"), libraries.http, 3, both(first.browserRequest, second.apiRequest, 500)),
  json: jsonRow([0, 2, 0, 2], 25_000),
  uri: row(URI, libraries.url, 1.3, [() => urls().slice(0, 5000), () => times(5000, second.url)]),
  "toml-large": large(tomlRow(1, 400_000)),
  "json-large": large(jsonRow([0, 2], 400_000)),
} satisfies Record<string, Row>;

export type RowName = keyof typeof ROWS;

/** The same texts on every call. */
export function inputsOfRow({ sets }: Row, set: 0 | 1): string[] {
  reseed();
  return sets[set]().map(flat);
}

export const inputsOf = (name: RowName, set: 0 | 1 = 0) => inputsOfRow(ROWS[name], set);
