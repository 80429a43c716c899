// A document is refused with diagnostics, or gives the same ABNF however it was saved.

import assert from "node:assert/strict";
import { extractAbnf, loadGrammar, type Source } from "../../../generator/index.js";
import { pick } from "../../../generator/tools/sample/random.js";
import { mutate } from "../mutate.js";
import { ABNF_WORDS, DOCUMENTS, GRAMMARS } from "../seeds.js";
import { asOnWindows, checkDiagnostics, hasMixedSaving, type Target, unlessRefused } from "../target.js";

const WORDS = [
  ...ABNF_WORDS,
  ...["```", "~~~ abnf\n", "> ", "- ", "<!--", "-->", "{::comment}\n", "{::include a.abnf}\n", "\n# ", "\\\n", "\n\n"],
  ...["<pre>", "</pre>", "<section>", "<artwork>", "<![CDATA[", "]]>", "&a;", "&#0;", "&#x110000;", ' src="a.abnf"'],
  ...["<CODE BEGINS>\n", "<CODE ENDS>\n", "[Page 2]\n\f\n", "\n2.1.  Title\n", "::=", "   "],
];

export const target: Target<Source> = {
  make(random) {
    const [name, around] = pick(Object.entries(DOCUMENTS), random);
    return { name, text: mutate(around(pick(GRAMMARS, random)), WORDS, random) };
  },
  async check({ name, text }) {
    const extract = (saved: string) => unlessRefused(() => extractAbnf({ grammar: { name, text: saved } }));
    const found = await extract(text);
    checkDiagnostics([...(found?.diagnostics ?? []), ...(await loadGrammar({ grammar: { name, text } })).diagnostics]);
    if (!hasMixedSaving(text))
      assert.equal((await extract(asOnWindows(text)))?.abnf, found?.abnf, "CRLF changes the ABNF");
    return found !== undefined;
  },
};
