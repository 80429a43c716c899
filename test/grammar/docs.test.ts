import { expect, test } from "vitest";
import { diagnosticsFor } from "../../generator/grammar/select.js";
import { LIMITS } from "../../generator/syntax/limits.js";
import { readOwn } from "../support/files.js";
import { load } from "./support.js";

const page = readOwn("docs/grammars.md");

test("the page's examples load with nothing to report", async () => {
  const examples = new Map(Array.from(page.matchAll(/```abnf\n(; (\S+)\n[^`]*)/g), ([, text, name]) => [name, text]));
  const textOf = (name) => examples.get(name) ?? readOwn(name);
  const commands = [...page.matchAll(/^abnf2ts check (\S+) --(import|patch) (\S+)$/gm)];
  expect(commands).toHaveLength(examples.size);
  expect(examples.size).toBeGreaterThan(0);
  for (const [, name, option, file] of commands) {
    const grammar = await load(textOf(name), {
      name,
      [option === "import" ? "imports" : "patches"]: { [file]: textOf(file) },
    });
    expect(diagnosticsFor(grammar, grammar.rules)).toEqual([]);
  }
});

test("the page states every limit", () => {
  for (const limit of Object.values(LIMITS)) expect(page).toContain(`| ${limit.toLocaleString("en-US")} |`);
});
