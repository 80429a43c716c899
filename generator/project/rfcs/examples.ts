/** A document's examples, as `extract` prints them, and as `add` saves them and tells of those that do not match. */

import { spell } from "../../documents/definitions/prose.js";
import { type GrammarInput, loadGrammar, readOnce } from "../../documents/load.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule, reachableRules, rulesNamed, rulesUsedBy } from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { locate } from "../../grammar/syntax/report.js";
import type { Source } from "../../grammar/syntax/source.js";
import { obtain } from "../../support/maps.js";
import { readCases } from "../../tools/cases/file.js";
import { readFeed } from "../../tools/errata/feed.js";
import { type Example, findExamples } from "../../tools/examples/examples.js";
import { createOpenRuleFinder } from "../../tools/explain.js";
import { mismatchInWords } from "../../tools/page/mismatch.js";
import type { Feed } from "./amendments.js";
import { defaultStarts } from "./starts.js";

export interface ExampleCase {
  readonly rule: string;
  readonly input: string;
  /** Where it starts in the document. */
  readonly line: number;
}

const asCase = ({ rule, input, span }: Example): ExampleCase => ({ rule: rule.name, input, line: locate(span).line });

/** All that look meant for these rules, or else for the document's own start rules, whether they match or not. */
export async function extractExamples(input: GrammarInput, rules?: readonly string[]): Promise<ExampleCase[]> {
  const grammar = await loadGrammar(input);
  assertUsable(grammar, []);
  const starts = rules
    ? rules.map((name) => findRule(grammar, name))
    : defaultStarts(await readOnce(input.grammar, input.sections)).flatMap((name) =>
        rulesNamed(grammar, name).slice(0, 1),
      );
  return (await findExamples(grammar, starts)).map(asCase);
}

/** A cases file with the examples that match. One that is there already keeps its text, and gains those that it lacks. */
export function withExamples(examples: readonly Example[], earlier: Source): string {
  const listed = new Set(readCases(earlier).map(({ input }) => input));
  const added = examples.filter(({ input, mismatch }) => !mismatch && !listed.has(input));
  const { text } = earlier;
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = added.map((example) => JSON.stringify(asCase(example)) + lineEnd);
  return (lines.length > 0 ? text.replace(/(?<=[^\n\uFEFF])$/, lineEnd) : text) + lines.join("");
}

/** For each example that does not match: where, why, and the errata that may be about it. */
export function explainMismatches(grammar: Grammar, examples: readonly Example[], feed: Feed): Diagnostic[] {
  const finders = new Map<Rule, ReturnType<typeof createOpenRuleFinder>>();
  return examples.flatMap(({ rule, input, mismatch }): Diagnostic | [] => {
    if (!mismatch) return [];
    const { error, span } = mismatch;
    const findOpenRules = obtain(finders, rule, () => createOpenRuleFinder(grammar, rule));
    const names = findOpenRules(input.slice(0, error.offset)).map((chain) => chain.map((open) => open.rule));
    const reached = reachableRules(grammar, [rule]);
    const named = (wanted: readonly (string | undefined)[]): Rule[] =>
      reached.filter(({ name }) => wanted.includes(name));
    // A rule that fails at its first character has not begun, and so is not among the open ones.
    const next = named(names.map((chain) => chain.at(-1)))
      .flatMap(rulesUsedBy)
      .map((id) => grammar.rules[id]!);
    const errata = errataAbout([rule, ...named(names.flat()), ...next], lineAround(input, error.offset), feed);
    const advice = errata.length > 0 ? `; see ${errata.join(", ")}` : "";
    const { found, wanted } = mismatchInWords(input, error);
    const message = `this example does not match ${rule.name}: unexpected ${found}, expected ${wanted}${advice}`;
    return { severity: "warning", code: "example-mismatch", message, span };
  });
}

function lineAround(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset - 1) + 1).split("\n")[0]!;
}

const withoutBlanks = (text: string): string => text.replace(/\s+/g, "");

/** Those of any status that rewrite one of the rules, or that quote the line. They need not be ones that can be applied. */
function errataAbout(rules: readonly Rule[], line: string, feed: Feed): string[] {
  return [...new Set(rules.flatMap(({ documents }) => documents))].flatMap((rfc) => {
    const names = rules.filter(({ documents }) => documents.includes(rfc)).map(({ name }) => name);
    const definition = new RegExp(String.raw`^[\s|]*(?:${names.join("|")})\s*=`, "im");
    const records = feed.has(rfc) ? readFeed(feed.get(rfc)!, rfc) : [];
    return records
      .filter(
        ({ original, corrected }) =>
          [original, corrected].some((text) => definition.test(text)) ||
          (line.trim() !== "" && withoutBlanks(original).includes(withoutBlanks(line))),
      )
      .map(({ id, status }) => `erratum ${id} of ${spell(rfc)} (${status})`);
  });
}
