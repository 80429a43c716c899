// Real RFCs after `add`, with no settings: an input has the parts that the RFC means, or is refused.

import { describe, expect, test } from "vitest";
import { Project } from "../../generator/cli/rfcs/project.js";
import { typeName } from "../../generator/shape/names.js";
import { corpusPath, hasCorpus } from "../support/corpus.js";
import { dataSource } from "../support/data.js";
import { readOwn } from "../support/files.js";
import { generateModule } from "../support/generated.js";
import { newProject } from "./support.js";

/** A row's `by` says what brings its result about. */
const CHECKED = ["names", "counts", "folded lists"];

/** The data has this beside the corpus. `add` uses an RFC that the project already has. */
const OUTSIDE_CORPUS = [2965];

const ROWS = readOwn("test/add/fields.jsonl")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line))
  .filter(({ by }) => CHECKED.includes(by));

const SUBJECTS = [...new Map(ROWS.map(({ rfc, rule }) => [`${rfc} ${rule}`, { rfc, rule }])).values()];

describe.skipIf(!hasCorpus)("add", () => {
  test.each(SUBJECTS)("RFC $rfc gives the parts of $rule", async ({ rfc, rule }) => {
    const own = OUTSIDE_CORPUS.includes(rfc) ? { [`abnf/rfc${rfc}.txt`]: dataSource(`rfc/rfc${rfc}.txt`).text } : {};
    const project = newProject({}, own);
    const { module, pending } = await project.add(rfc, { rules: [rule], from: corpusPath() });
    expect(pending).toEqual([]);
    const tryParse = project.module(rfc)[`tryParse${typeName(rule)}`];

    for (const { input, parts, matches = true } of ROWS.filter((row) => row.rfc === rfc && row.rule === rule)) {
      expect(tryParse(input) !== undefined, input).toBe(matches);
      if (!parts) continue;
      // A component takes the outermost matches of its rule, and changes no parse.
      const names = Object.keys(parts);
      const components = { [rule]: Object.fromEntries(names.map((name, index) => [`part${index}`, name])) };
      const saved = new Project(project.config).inputOf(module);
      const result = (await generateModule({ ...saved, rules: [rule], components }))[`parse${typeName(rule)}`](input);
      const found = names.map((name, index) => [name, [result[`part${index}`] ?? []].flat()]);
      expect(Object.fromEntries(found), input).toEqual(parts);
    }
  });
});
