// For each row, one valid input of about any length, and a way to spoil it at its very end.

import * as formats from "../formats.js";
import { crlfLines, hex, jsonDocument, oneOf, random, repeatTo, tomlDocument, word } from "../inputs.js";

export interface LongInput {
  make: (length: number) => string;
  /** The default adds a character that the grammar has no place for. */
  spoil?: (text: string) => string;
}

const list = (item: () => string, separator = "", [before, after] = ["", ""]): LongInput => ({
  make: (length) => before + repeatTo(length, () => item() + separator).join("") + item() + after,
});

/** For a message that can go on with any octets: it ends just too soon. */
const cutShort = (input: LongInput): LongInput => ({ ...input, spoil: (text) => text.slice(0, -1) });

const parameter = () => `${word()}=${oneOf(word(), `"${word()} ${word()}"`)}`;

const mediaSections = () => formats.sessionDescription().replace(/^.*?(?=^m=)/ms, "");
const SESSION = crlfLines(["v=0", "o=- 1 2 IN IP4 192.0.2.1", "s=-", "t=0 0"]);

const event = () => formats.calendar(1).match(/BEGIN:VEVENT.*END:VEVENT\r\n/s)[0];
const CALENDAR = crlfLines(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Example//Calendar 1.0//EN"]);

const sipHeaders = () => formats.sipRequest().match(/\r\n(.*?)\r\n\r\n/s)[1];

export const LONG_INPUTS = {
  scim: list(formats.scimFilter, " or "),
  sip: cutShort(list(sipHeaders, "\r\n", ["OPTIONS sip:a@example.com SIP/2.0\r\n", "\r\n\r\n"])),
  icalendar: list(event, "", [CALENDAR, "END:VCALENDAR\r\n"]),
  syslog: cutShort(list(formats.syslogElement, "", ["<34>1 2024-10-11T22:14:15Z example.com app - - ", ""])),
  sdp: list(mediaSections, "", [SESSION, ""]),
  mail: list(formats.mailbox, ", "),
  disposition: list(parameter, "; ", ["Content-Disposition: attachment; ", ""]),
  forwarded: list(formats.forwarded, ", "),
  link: list(formats.link, ", "),
  ldap: list(formats.ldapFilter, "", ["(|", ")"]),
  range: list(formats.byteRange, ",", ["bytes=", ""]),
  "cache-control": list(formats.cacheControl, ", "),
  "set-cookie": list(formats.setCookie, "; "),
  "media-type": list(parameter, "; ", ["text/plain; ", ""]),
  cookie: list(formats.cookieString, "; "),
  dictionary: list(formats.dictionary, ", "),
  language: list(() => hex(4), "-", ["en-US-x-", ""]),
  "date-time": list(() => `${random(1e9)}`, "", ["2024-10-11T22:14:15.", "Z"]),
  csv: { make: formats.csvFile },
  toml: { make: tomlDocument },
  http: cutShort(list(() => `X-${word()}: ${parameter()}`, "\r\n", ["GET / HTTP/1.1\r\n", "\r\n\r\n"])),
  json: { make: (length) => jsonDocument(length, 2) },
  uri: list(() => `${word()}%20${random(1000)}`, "/", ["https://example.com/", "?a=b#c"]),
} satisfies Record<string, LongInput>;
