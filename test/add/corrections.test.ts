// The catalog's entries that only fill an RFC's gaps. All of them take minutes, so by default only a few small ones run.

import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { testCases } from "../../generator/cli/cases/test.js";
import { catalogRfcs, correctedRfcs } from "../../generator/project/catalog/catalog.js";
import { added } from "../catalog/support.js";
import { hasCorpus } from "../support/corpus.js";
import { readOwn } from "../support/files.js";

const SMALL = [3085, 7738];

describe.skipIf(!hasCorpus)("add", () => {
  for (const rfc of correctedRfcs().filter((rfc) => !catalogRfcs().includes(rfc))) {
    const isRun = SMALL.includes(rfc) || process.env.ABNF2TS_CATALOG;
    test.runIf(isRun)(`RFC ${rfc} has no gap, and its cases hold`, { timeout: 300_000 }, async () => {
      const { report, config, remove } = await added({ rfc });
      onTestFinished(remove);
      expect(report.gaps.map(({ problem }) => problem.message)).toEqual([]);

      writeFileSync(join(dirname(config), "cases.jsonl"), readOwn(`abnf/catalog/rfc${rfc}/cases.jsonl`));
      writeFileSync(config, JSON.stringify({ modules: [{ ...report.module, cases: ["cases.jsonl"] }] }));
      expect((await testCases({ config })).failures.map(({ message }) => message)).toEqual([]);
    });
  }

  test("an import's correction is saved, though it only says where a rule is from", { timeout: 120_000 }, async () => {
    const { report, remove } = await added({ rfc: 5504, rules: ["downgraded-envelope-addr"] });
    onTestFinished(remove);
    expect(report.module.patches).toContain("abnf/rfc5336-corrections.abnf");
    expect(report.generated).toEqual(["downgraded-envelope-addr"]);
  });
});
