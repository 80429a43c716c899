// The catalog's formats, values against values. Most take their library and inputs from the row of their RFC's grammar.

import * as fields from "./header-fields.js";
import { fromCatalog } from "./parsers.js";
import { ROWS, type Row } from "./rows.js";

/** `changes` may name another start `rule`, `library` or `sets`. */
const format = (name: string, floor: number, { library, sets }: Partial<Row>, changes?: Partial<Row>): Row => ({
  ...fromCatalog(name),
  library,
  sets,
  floor,
  ...changes,
});

/** An element may come only once in a message (RFC 5424, 6.3.2), which the RFC's grammar does not say. */
const withoutRepeats = (set: 0 | 1) => () => ROWS.syslog.sets[set]().filter((line) => !/(\[\S+ ).*\1/.test(line));

const FORMATS = [
  format("content-type", 0.9, ROWS["media-type"]),
  format("accept", 2, fields.accept),
  format("content-disposition", 1.1, fields.disposition),
  format("cookie", 1.1, ROWS.cookie),
  format("set-cookie", 3, ROWS["set-cookie"]),
  format("link", 2, ROWS.link),
  format("forwarded", 1.5, ROWS.forwarded),
  format("www-authenticate", 2, fields.authenticate),
  format("range", 2, ROWS.range),
  format("cache-control", 2.5, ROWS["cache-control"]),
  format("structured-fields", 3.5, ROWS.dictionary, { rule: "dictionary" }),
  format("timestamp", 1.5, ROWS["date-time"]),
  format("csv", 2, ROWS.csv),
  format("ldap-filter", 2, ROWS.ldap),
  format("scim-filter", 1.5, ROWS.scim),
  format("address-list", 25, ROWS.mail),
  format("syslog", 4, ROWS.syslog, { sets: [withoutRepeats(0), withoutRepeats(1)] }),
  format("sdp", 3, ROWS.sdp),
  format("sip", 1.25, ROWS.sip),
  format("icalendar", 1.25, ROWS.icalendar),
];

export const FORMAT_ROWS = Object.fromEntries(FORMATS.map((row) => [row.id, row]));
