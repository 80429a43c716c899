// The patterns of `regex` beside those that ajv-formats has written by hand.

import { readFileSync } from "node:fs";
import { fullFormats } from "ajv-formats/dist/formats.js";
import { columns } from "../../../generator/cli/terminal.js";
import { toRegex } from "../../../generator/compiler/compile/pattern.js";
import { sample } from "../../../generator/tools/sample/sample.js";
import { grammarOf } from "../../support/generated.js";
import { urls as allUrls } from "../inputs.js";
import { acceptedBy, race } from "../measure.js";

/** RFC 6901, section 3. */
const POINTER = `json-pointer = *( "/" reference-token )
reference-token = *( unescaped / escaped )
unescaped = %x00-2E / %x30-7D / %x7F-10FFFF
escaped = "~" ( "0" / "1" )`;

/** Its `uri` is a function around this expression. */
function ajvPattern(format: string): RegExp {
  if (format !== "uri") return fullFormats[format];
  const [, source, flags] = /^const URI = \/(.+)\/(\w*);$/m.exec(
    readFileSync("node_modules/ajv-formats/dist/formats.js", "utf8"),
  );
  return new RegExp(source, flags);
}

export async function patterns() {
  const urls = allUrls();
  const uri = await grammarOf(readFileSync("abnf/rfc3986.abnf", "utf8"));
  const pointers = urls.map((url) => url.replace(/^[^/]*\/|~/g, ""));
  const formats = [
    ["uri", uri, "URI", urls],
    ["uri-reference", uri, "URI-reference", urls],
    ["ipv6", uri, "IPv6address", sample(uri, "IPv6address", { count: 500 }).texts],
    ["json-pointer", await grammarOf(POINTER), "json-pointer", pointers],
  ] as const;
  const rows = formats.map(([format, grammar, rule, texts]) => {
    const [ours, theirs] = [new RegExp(toRegex(grammar, rule).source, "u"), ajvPattern(format)];
    const contenders = { ours: (text: string) => ours.test(text), theirs: (text: string) => theirs.test(text) };
    const times = race(acceptedBy(texts, contenders.ours, contenders.theirs), contenders);
    return [
      format,
      ours.source.length,
      theirs.source.length,
      ...Object.values(times).map((ns) => Math.round(Number(ns))),
    ].map(String);
  });
  console.log(columns([["format", "our length", "ajv-formats'", "our ns", "ajv-formats'"], ...rows]));
}
