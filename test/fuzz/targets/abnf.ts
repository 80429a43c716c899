// A grammar is refused with diagnostics, or gives a parser that accepts the grammar's own samples.

import assert from "node:assert/strict";
import { assertUsable } from "../../../generator/grammar/select.js";
import { compileParser, sample } from "../../../generator/index.js";
import { pick } from "../../../generator/tools/sample/random.js";
import { grammarOf } from "../../support/generated.js";
import { mutate } from "../mutate.js";
import { ABNF_WORDS, GRAMMARS } from "../seeds.js";
import { asOnWindows, checkDiagnostics, hasMixedSaving, type Target, unlessRefused } from "../target.js";

const outline = ({ rules, diagnostics }) => [rules.map(({ abnf }) => abnf), diagnostics.map(({ code }) => code)];

export const target: Target<string> = {
  make: (random) => mutate(pick(GRAMMARS, random), ABNF_WORDS, random),
  async check(text) {
    const grammar = await grammarOf(text);
    checkDiagnostics([...grammar.diagnostics, ...grammar.rules.flatMap(({ problems }) => problems)]);
    if (!hasMixedSaving(text)) {
      assert.deepEqual(outline(await grammarOf(asOnWindows(text))), outline(grammar), "CRLF changes the grammar");
    }
    const [rule] = grammar.rules;
    const parser = await unlessRefused(() => {
      assertUsable(grammar, rule ? [rule] : []);
      return compileParser(grammar, rule);
    });
    if (!parser) return false;
    const samples = await unlessRefused(() => sample(grammar, rule, { count: 4 }));
    for (const input of samples?.texts.filter(({ length }) => length < 200) ?? []) {
      assert(parser.is(input), `a sample is rejected:\n${JSON.stringify(input)}`);
      parser.parse(input);
    }
    return true;
  },
};
