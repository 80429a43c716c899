// A config is refused with diagnostics, or gives modules that load and parse. Its files exist only in memory.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import ts from "typescript";
import { fail } from "../../../generator/grammar/syntax/diagnostic.js";
import { parseConfig } from "../../../generator/project/config.js";
import { tidy, type Workspace } from "../../../generator/project/drafts.js";
import { planOutputs } from "../../../generator/project/plan.js";
import { isGenerated } from "../../../generator/project/provenance.js";
import { runSource } from "../../support/generated.js";
import { mutate, mutateJson } from "../mutate.js";
import { GRAMMARS } from "../seeds.js";
import { type Target, unlessRefused } from "../target.js";

const FILES = new Map([
  ["g.abnf", GRAMMARS[0]],
  ["p.abnf", 'key =/ "-"'],
  ["notes.md", "A note."],
]);

const workspace: Workspace = {
  read: (name) => ({ name, text: FILES.get(tidy(name)) ?? fail({ code: "bad-file", message: `cannot read ${name}` }) }),
  list: () => undefined,
  resolve,
  compilerHost: ts.createCompilerHost,
  command: "abnf2ts generate",
};

const CONFIG = {
  modules: [
    {
      grammar: "g.abnf",
      out: "out/g.ts",
      patches: ["p.abnf"],
      rules: ["pair", "value"],
      recognizers: ["key"],
      names: { pair: "Entry", key: "Name" },
      components: {
        pair: { name: "key", inner: { rules: "value", fields: { count: { resultOf: "number" }, other: ["word"] } } },
        value: { sort: { kindOf: "value" } },
        word: "text",
      },
      positions: false,
    },
  ],
  include: [{ from: "notes.md", to: "out/notes.md" }],
};

const WORDS = [
  ..."pair key value number word DIGIT text kind start end rules fields kindOf resultOf octets positions".split(" "),
  ..."ParseError Object Array Error String default class toString constructor Value".split(" "),
  ...["{", "}", "[", '"', ",", "//", "/*", "\\u", "../", "g.abnf", "p.abnf", "out/g.ts", "*/", "`"],
];

export const target: Target<string> = {
  make(random) {
    if (random(5) === 0) return mutate(JSON.stringify(CONFIG, undefined, 1), WORDS, random);
    const once = mutateJson(CONFIG, WORDS, random);
    return JSON.stringify(random(2) ? once : mutateJson(once, WORDS, random));
  },
  async check(text) {
    const plan = await unlessRefused(() => planOutputs(parseConfig({ name: "config.json", text }), workspace));
    for (const output of plan?.outputs ?? []) {
      assert(isGenerated(output.text), "an output would not be known again");
      if (!plan.programs.has(output.path)) continue;
      const functions = Object.entries(runSource(output.text)).filter(([name]) => /^(?:is|tryParse)/.test(name));
      assert(functions.length > 0, "a module has no functions");
      for (const [, read] of functions) for (const input of ["a=1", "a", "1", "?"]) read(input);
    }
    return plan !== undefined;
  },
};
