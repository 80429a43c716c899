import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { testCases } from "../../generator/cli/cases/test.js";
import { add } from "../../generator/cli/rfcs/add.js";
import { typeName } from "../../generator/compiler/shape/names.js";
import { corpusPath } from "../support/corpus.js";
import { dataSource } from "../support/data.js";
import { freshFolder, writeFiles } from "../support/files.js";
import { runBundle } from "../support/generated.js";
import { typeErrors } from "../support/typecheck.js";

export const parseLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A project after a real `add` from the corpus. */
export async function added(options) {
  const folder = freshFolder();
  const config = join(folder, "abnf2ts.config.json");
  const read = (path: string) => readFileSync(join(folder, path), "utf8");
  // The data has this one beside the corpus, and `add` uses an RFC that the project already has.
  mkdirSync(join(folder, "abnf"));
  writeFiles(folder, { "abnf/rfc8187.txt": dataSource("rfc/rfc8187.txt").text });
  const report = await add({ from: corpusPath(), config, ...options });
  const entryPoints = [join(folder, report.module.out)];
  return {
    report,
    config,
    read,
    /** The module's exports, with its converters. */
    load: () => runBundle({ entryPoints }),
    remove: () => rmSync(folder, { recursive: true }),
  };
}

/**
 * Registers the tests that every format has to pass, within `describe.skipIf(!hasCorpus)`. Once they run, the object that it
 * gives has the exports of the module in `lenient`, and those of the one from `--strict` in `strict`.
 */
export function testFormat(name: string) {
  const projects = {};
  const modules = {} as Record<"lenient" | "strict", ReturnType<typeof runBundle>>;
  beforeAll(async () => {
    for (const kind of ["lenient", "strict"]) {
      projects[kind] = await added({ format: name, strict: kind === "strict" });
      modules[kind] = projects[kind].load();
    }
  }, 120_000);
  afterAll(() => {
    for (const project of Object.values(projects)) project.remove();
  });

  test.each(["lenient", "strict"])("%s: add has no warning, and the cases hold and cover the rules", async (kind) => {
    const { report, config } = projects[kind];
    expect([report.gaps, report.diagnostics.filter(({ severity }) => severity !== "note")]).toEqual([[], []]);
    const { failures, coverage } = await testCases({ config, coverage: true });
    expect(failures).toEqual([]);
    expect(coverage.flatMap(({ missed }) => missed)).toEqual([]);
  });

  test("the value of each case is written as strict text that has that value", () => {
    const { report, read } = projects.lenient;
    const cases = report.module.cases.flatMap((path) => parseLines(read(path)));
    for (const { rule = report.generated[0], input, matches = true, parseOnly = false } of cases) {
      const suffix = report.module.names?.[rule] ?? typeName(rule);
      const { [`parse${suffix}`]: parse, [`format${suffix}`]: format } = modules.lenient;
      if (!matches || !parse) continue;
      const value = parse(input);
      if (parseOnly) expect(() => format(value), input).toThrow(modules.lenient.FormatError);
      else expect(modules.strict[`parse${suffix}`](format(value)), input).toEqual(withoutIgnored(value));
    }
  });

  test("its converters fit the module's types", ({ skip }) => {
    if (!projects.lenient.report.module.convert) skip("it has no converters");
    const files = Object.entries(projects).flatMap(([kind, { report, read }]) =>
      [report.module.out, report.module.convert].map((path) => [
        `${kind}-${posix.basename(path)}`,
        read(path).replace(/(?<=from ")[./]+\/(?:\w+\/)?/g, `./${kind}-`),
      ]),
    );
    expect(typeErrors(Object.fromEntries(files))).toEqual([]);
  });
  return modules;
}

/** What was ignored, at any depth, is not written. */
function withoutIgnored(value) {
  if (Array.isArray(value)) return value.map(withoutIgnored);
  if (!Array.isArray(value?.ignored)) return value;
  const members = Object.entries(value).map(([key, member]) => [key, key === "ignored" ? [] : withoutIgnored(member)]);
  return Object.fromEntries(members);
}
