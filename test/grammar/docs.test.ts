import { expect, test } from "vitest";
import { LIMITS } from "../../generator/grammar/syntax/limits.js";
import { readOwn } from "../support/files.js";

const page = readOwn("docs/grammars.md");

test("the page states every limit", () => {
  for (const limit of Object.values(LIMITS)) expect(page).toContain(`| ${limit.toLocaleString("en-US")} |`);
});
