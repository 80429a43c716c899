// A feed of errata is refused with diagnostics, or gives a patch that can be read.

import assert from "node:assert/strict";
import { errataPatch, loadGrammar, readErrata } from "../../../generator/index.js";
import { pick } from "../../../generator/tools/sample/random.js";
import { abnf } from "../../support/generated.js";
import { mutate, mutateJson } from "../mutate.js";
import { ABNF_WORDS, DOCUMENTS, GRAMMARS } from "../seeds.js";
import { type Target, unlessRefused } from "../target.js";

const grammar = abnf(DOCUMENTS["rfc9999.txt"](GRAMMARS[0]), "rfc9999.txt");

const CORRECTIONS = [
  ["key = 1*ALPHA", 'key = 1*( ALPHA / "-" )'],
  [
    "   value = number / word\r\n",
    "It should say:\r\n\r\n   value = word\r\n         / extra ; new\r\n   extra = %x21\r\n",
  ],
  ['[ "=" value ]', '[ ":" value ]'],
  ["number = 1*DIGIT\n[...]", "number =/ 2HEXDIG\n..."],
];

const recordOf = ([original, corrected], index: number) => ({
  errata_id: `${index + 1}`,
  "doc-id": "RFC9999",
  errata_status_code: "Verified",
  errata_type_code: "Technical",
  section: "1",
  orig_text: original,
  correct_text: corrected,
  notes: "A note.",
  submit_date: "2020-05-15",
  submitter_name: "",
});

export const target: Target<string> = {
  make(random) {
    const garble = (text: string) => (random(3) ? text : mutate(text, ABNF_WORDS, random));
    const records = CORRECTIONS.map((texts) => texts.map(garble)).map(recordOf);
    const whole = JSON.stringify(records);
    return pick([whole, whole, JSON.stringify(mutateJson(records, ABNF_WORDS, random)), garble(whole)], random);
  },
  async check(text) {
    const errata = await unlessRefused(() => readErrata({ grammar }, { name: "errata.json", text }));
    if (!errata) return false;
    const patch = errataPatch(errata);
    assert.doesNotMatch(patch, /[^\n\t\P{Cc}]/u, "a patch holds a control character");
    const { diagnostics } = await loadGrammar({ grammar, patches: patch.trim() ? [abnf(patch, "patch.abnf")] : [] });
    const error = diagnostics.find(({ severity }) => severity === "error");
    assert(!error, `a patch cannot be read:\n${error?.message}`);
    return true;
  },
};
