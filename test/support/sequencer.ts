import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Where the paths start of the files that take longest. With no times from an earlier run, as in CI, the runner would go by size. */
const SLOWEST = [
  "engines/properties",
  "docs",
  "integration/",
  "engines/suites",
  "engines/limits",
  "add/fields",
  "add/published",
  "analysis/diff",
  "catalog/",
];

/** Starts with the slowest files, so that no worker is left to finish one alone. */
export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => SLOWEST.some((name) => moduleId.includes(`/test/${name}`));
    return (await super.sort(files)).sort((a, b) => Number(isSlow(b)) - Number(isSlow(a)));
  }
}
