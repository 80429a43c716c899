// Real RFCs after `add`: an input has the parts that the RFC means, or is refused.

import { describe, expect, test } from "vitest";
import { typeName } from "../../generator/compiler/shape/names.js";
import { corpusPath, hasCorpus } from "../support/corpus.js";
import { dataSource } from "../support/data.js";
import { readOwn } from "../support/files.js";
import { newProject } from "./support.js";

/** A row's `by` says what brings its result about. */
const CHECKED = ["which parse", "names", "counts", "folded lists", "corrections"];

/** The data has this beside the corpus. `add` uses an RFC that the project already has. */
const OUTSIDE_CORPUS = [2965];

const ROWS = readOwn("test/add/fields.jsonl")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line))
  .filter(({ by }) => CHECKED.includes(by));

/** A component takes the outermost matches of its rule, and changes no parse. */
function componentsFor(rows) {
  const components = {};
  for (const { rule, parts = {} } of rows) {
    for (const name of Object.keys(parts)) components[rule] = { ...components[rule], [`all${typeName(name)}`]: name };
  }
  return components;
}

describe.skipIf(!hasCorpus)("add", () => {
  test.each([...new Set(ROWS.map(({ rfc }) => rfc))])("RFC %i gives the parts that it means", async (rfc) => {
    const rows = ROWS.filter((row) => row.rfc === rfc);
    const rules = [...new Set(rows.map(({ rule }) => rule))];
    const grammar = `abnf/rfc${rfc}.txt`;
    const module = { grammar, out: `generated/rfc${rfc}.ts`, rules, components: componentsFor(rows) };
    const project = newProject({}, { "abnf2ts.config.json": JSON.stringify({ modules: [module] }) });
    if (OUTSIDE_CORPUS.includes(rfc)) project.write({ [grammar]: dataSource(`rfc/rfc${rfc}.txt`).text });
    expect((await project.add(rfc, { rules, from: corpusPath() })).pending).toEqual([]);

    const parsers = project.module(rfc);
    for (const { rule, input, parts = {}, matches = true } of rows) {
      const result = parsers[`tryParse${typeName(rule)}`](input);
      expect(result !== undefined, input).toBe(matches);
      const found = Object.keys(parts).map((name) => [name, [result[`all${typeName(name)}`] ?? []].flat()]);
      expect(Object.fromEntries(found), input).toEqual(parts);
    }
  });
});
