// Published grammars, each with only what it needs in order to load: imports, and a patch for what it says in words.

import type { GrammarInput } from "../../generator/grammar/load.js";
import { corpusSource, hasCorpus } from "../support/corpus.js";
import { dataSource, hasData } from "../support/data.js";
import { readOwn } from "../support/files.js";
import { abnf, generateModule } from "../support/generated.js";

export interface Published {
  title: string;
  rule: string;
  /** Whether its files are at hand. */
  available: boolean;
  files: () => GrammarInput;
}

const rfc = (number: number) => dataSource(`rfc/rfc${number}.txt`);

/** RFC 2616 describes a token in words. */
const TOKEN = `token = 1*( "!" / "#" / "$" / "%" / "&" / "'" / "*" / "+" / "-" / "." / "^" / "_" / "\`" / "|" / "~"
  / DIGIT / ALPHA )`;

/** RFC 5545 describes its versions in words, and has a second `method`, for its media type's parameter. */
const ICALENDAR = `minver = 1*DIGIT "." 1*DIGIT
maxver = 1*DIGIT "." 1*DIGIT
method = "METHOD" metparam ":" metvalue CRLF`;

const published = (title: string, rule: string, files: () => GrammarInput, available = hasData): Published => ({
  title: `${title} \`${rule}\``,
  rule,
  available,
  files,
});

export const PUBLISHED = {
  "media-type": published("RFC 9110", "media-type", () => ({ grammar: rfc(9110) })),
  cookie: published("RFC 6265", "cookie-string", () => ({ grammar: rfc(6265), patches: [abnf(TOKEN)] })),
  dictionary: published("RFC 9651", "sf-dictionary", () => ({ grammar: rfc(9651), imports: [rfc(9110)] })),
  language: published("RFC 5646", "Language-Tag", () => ({ grammar: rfc(5646) })),
  "date-time": published("RFC 3339", "date-time", () => ({ grammar: rfc(3339) })),
  csv: published("RFC 4180", "file", () => ({ grammar: corpusSource(4180) }), hasCorpus),
  toml: published("TOML", "toml", () => ({ grammar: dataSource("grammars/toml-lang+toml/toml.abnf") })),
  http: published("RFC 9112", "HTTP-message", () => ({ grammar: rfc(9112), imports: [rfc(9110), rfc(3986)] })),
  json: published("RFC 8259", "JSON-text", () => ({ grammar: rfc(8259) })),
  uri: published("RFC 3986", "URI-reference", () => ({ grammar: abnf(readOwn("abnf/rfc3986.abnf")) }), true),
  dhall: published("Dhall", "complete-dhall-file", () => ({ grammar: dataSource("dhall/dhall.abnf") })),
  icalendar: published(
    "RFC 5545",
    "icalstream",
    () => ({
      grammar: corpusSource(5545),
      imports: [3629, 3986, 4288, 5646].map(corpusSource),
      patches: [abnf(ICALENDAR)],
    }),
    hasCorpus,
  ),
  sdp: published(
    "RFC 4566",
    "session-description",
    () => ({ grammar: corpusSource(4566), imports: [rfc(3986), rfc(5322)] }),
    hasCorpus,
  ),
};

/** The recognizer and the parser that a generated module has for a rule. */
export function functionsOf(module: Record<string, (input: string) => unknown>, rule: string) {
  const squash = (name: string) => name.replaceAll("-", "").toLowerCase();
  const exported = (name: string) => module[Object.keys(module).find((key) => squash(key) === squash(name))];
  return { is: exported(`is${rule}`), parse: exported(`parse${rule}`) };
}

/** Generated with no settings. */
export const generatePublished = async ({ files, rule }: Published) =>
  functionsOf(await generateModule({ ...files(), rules: [rule] }), rule);
