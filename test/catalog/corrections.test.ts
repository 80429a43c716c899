// Each RFC of the catalog after a plain `add`. All of them take minutes, so by default only the small ones run.

import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { testCases } from "../../generator/cli/cases/test.js";
import { catalogRfcs, settingsFor } from "../../generator/project/catalog/catalog.js";
import { hasCorpus } from "../support/corpus.js";
import { readOwn } from "../support/files.js";
import { added } from "./support.js";

const SMALL = [3339, 4180, 5424];

describe.skipIf(!hasCorpus)("add", () => {
  for (const rfc of catalogRfcs()) {
    const isRun = SMALL.includes(rfc) || process.env.ABNF2TS_CATALOG;
    test.runIf(isRun)(
      `RFC ${rfc} has no gap, ambiguity or warning, and its cases hold`,
      { timeout: 300_000 },
      async () => {
        const { report, config, remove } = await added({ rfc });
        onTestFinished(remove);
        const warnings = report.diagnostics.filter(({ severity }) => severity !== "note");
        const problems = [...report.gaps, ...report.ambiguities].map(({ problem }) => problem);
        expect([...problems, ...warnings].map(({ message }) => message)).toEqual([]);
        expect(report.generated).toEqual(settingsFor(`RFC${rfc}`).rules);

        writeFileSync(join(dirname(config), "cases.jsonl"), readOwn(`abnf/catalog/rfc${rfc}/cases.jsonl`));
        writeFileSync(config, JSON.stringify({ modules: [{ ...report.module, cases: ["cases.jsonl"] }] }));
        expect((await testCases({ config })).failures.map(({ message }) => message)).toEqual([]);
      },
    );
  }
});
