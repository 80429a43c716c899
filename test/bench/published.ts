// Published grammars, each with only what it needs in order to load: imports, and a patch for what it says in words.

import type { GrammarInput } from "../../generator/documents/load.js";
import { corpusSource, hasCorpus } from "../support/corpus.js";
import { dataSource, hasData } from "../support/data.js";
import { abnf, generateModule } from "../support/generated.js";
import { functionsOf } from "./rows/exports.js";

export interface Published {
  title: string;
  rule: string;
  /** Whether its files are at hand. */
  available: boolean;
  files: () => GrammarInput;
}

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
};

/** Generated with no settings. */
export const generatePublished = async ({ files, rule }: Published) =>
  functionsOf(await generateModule({ ...files(), rules: [rule] }), rule);
