import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";

export type Sizes = [asWritten: number, minified: number];

/** The bytes of a whole module, gzipped. */
export function gzippedSizes(source: string): Sizes {
  const { code } = transformSync(source, { loader: "ts", target: "es2022", format: "esm", minify: true });
  return [source, code].map((text) => gzipSync(text, { level: 9 }).length) as Sizes;
}

/** What `gzippedSizes` gives for each row's module as the release at commit 5842685 generates it. */
export const RELEASED_SIZES: Record<string, Sizes> = {
  scim: [23569, 11526],
  sip: [67232, 43887],
  icalendar: [98679, 72165],
  syslog: [24567, 10991],
  sdp: [37917, 23552],
  mail: [39032, 26881],
  disposition: [37045, 29237],
  forwarded: [11401, 4396],
  link: [14574, 6539],
  ldap: [14478, 5992],
  range: [11295, 4280],
  "cache-control": [11165, 4216],
  "set-cookie": [12755, 5212],
  "media-type": [11220, 4231],
  cookie: [10834, 3982],
  dictionary: [12641, 5157],
  language: [13455, 6293],
  "date-time": [11187, 4169],
  csv: [11020, 4135],
  toml: [20966, 11565],
  http: [14953, 6798],
  json: [12767, 5208],
  uri: [13562, 5919],
};
