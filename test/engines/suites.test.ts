// Public conformance suites and real grammars, through generated code.

import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile } from "../../generator/compiler/compile/compile.js";
import { emitModule } from "../../generator/compiler/emit/module.js";
import { typeName } from "../../generator/compiler/shape/names.js";
import { loadGrammar } from "../../generator/documents/load.js";
import { rootRules } from "../../generator/grammar/select.js";
import { sample } from "../../generator/tools/sample/sample.js";
import { soundRules } from "../../generator/tools/sound.js";
import { dataPath, dataRecords, dataSource, hasData } from "../support/data.js";
import { generateModule, moduleOf, runSource } from "../support/generated.js";
import { typeErrors } from "../support/typecheck.js";

const SUITES = {
  json: "rfc/rfc8259.txt",
  toml: "grammars/toml-lang+toml/toml.abnf",
  jsonpath: "grammars/ietf-wg-jsonpath+draft-ietf-jsonpath-base/jsonpath-collected.abnf",
  odata: "grammars/oasis-tcs+odata-abnf/odata-abnf-construction-rules.txt",
  email: "rfc/rfc5322.txt",
};

function outcome(module, rule, input) {
  const name = Object.keys(module)
    .find((key) => key.toLowerCase() === `is${typeName(rule)}`.toLowerCase())
    .slice(2);
  try {
    return { matches: module[`is${name}`](input), result: module[`parse${name}`](input) };
  } catch ({ name: error, offset, expected }) {
    return { matches: module[`is${name}`](input), error, offset, expected };
  }
}

describe.skipIf(!hasData)("public data", () => {
  test.each(Object.entries(SUITES))(
    "%s: every verdict, and the same parse or error from each engine",
    async (suite, path) => {
      const cases = dataRecords(`suites/${suite}.jsonl`);
      const options = { grammar: dataSource(path), rules: [...new Set(cases.map(({ rule }) => rule))] };
      const [picked, general] = [
        await generateModule(options),
        await generateModule({ ...options, engine: "general" }),
      ];
      const { readings } = general.budget;
      for (const { name, rule, input, matches } of cases) {
        const found = outcome(picked, rule, input);
        expect([name, found.matches, found.error]).toEqual([name, matches, matches ? undefined : "ParseError"]);
        for (const steps of [readings, 0]) {
          general.budget.readings = steps;
          expect(JSON.stringify(outcome(general, rule, input)), name).toBe(JSON.stringify(found));
        }
      }
      expect(cases.length).toBeGreaterThan(200);
    },
  );

  test("the cases that peers get wrong, on each engine", async () => {
    const cases = dataRecords("../cases/grammars.jsonl");
    expect(cases.length).toBeGreaterThan(0);
    for (const { about, grammar, rule, accepts, rejects } of cases) {
      for (const engine of [undefined, "general"]) {
        const module = await moduleOf(grammar, { rules: [rule], engine });
        for (const input of accepts) {
          expect(outcome(module, rule, input), about).toEqual({ matches: true, result: expect.anything() });
        }
        for (const input of rejects) {
          expect(outcome(module, rule, input), about).toMatchObject({ matches: false, error: "ParseError" });
        }
      }
    }
  });

  test("every self-contained grammar generates, type-checks at the strictest and parses its samples", async () => {
    const sources = {};
    const paths = readdirSync(dataPath("grammars"), { recursive: true }).filter((path) => /\.(abnf|txt)$/i.test(path));
    for (const path of paths) {
      const grammar = await loadGrammar({ grammar: dataSource(`grammars/${path}`) });
      const sound = soundRules(grammar);
      if (sound.size < grammar.rules.length || grammar.diagnostics.some(({ severity }) => severity === "error")) {
        continue;
      }
      const rules = rootRules(grammar).length ? rootRules(grammar) : [grammar.rules[0]];
      const source = emitModule(compile(grammar, { rules }));
      sources[`${path.replace(/\W/g, "-")}.ts`] = source;
      const module = runSource(source);
      for (const rule of rules) {
        for (const input of sample(grammar, rule, { count: 20 }).texts) {
          expect(outcome(module, rule.name, input), `${path} ${input}`).toEqual({
            matches: true,
            result: expect.anything(),
          });
        }
      }
    }
    expect(Object.keys(sources).length).toBeGreaterThanOrEqual(35);
    expect(typeErrors(sources)).toEqual([]);
  }, 180_000);
});
