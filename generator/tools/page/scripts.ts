import { compile } from "../../compiler/compile/compile.js";
import { findEncodings } from "../../compiler/compile/encoding.js";
import { quote } from "../../compiler/emit/escape.js";
import { toBareJavaScript } from "../../compiler/emit/javascript.js";
import { emitModule } from "../../compiler/emit/module.js";
import { nameModule } from "../../compiler/emit/naming.js";
import { RuntimeUse } from "../../compiler/emit/runtime.js";
import { fieldName } from "../../compiler/shape/names.js";
import { referencesIn } from "../../compiler/terms/terms.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { readAssets } from "../../support/assets.js";
import { frameEveryRule } from "../explain.js";
import { findShortest } from "../sample/shortest.js";
import type { Link } from "./diagram.js";
import { canBeTyped, createExampleFinder } from "./examples.js";
import { findCrlfRules } from "./line-ends.js";
import { render } from "./render.js";

/** How the try-it box reads its text, and what it offers. */
export interface BoxOptions {
  /** As the settings of a module. */
  readonly encoding?: "utf-8" | "code-points" | undefined;
  readonly unfold?: boolean | undefined;
  /** Text that matches, by the id of its rule. "Example" offers these before any that it makes up. */
  readonly examples?: ReadonlyMap<number, readonly string[]> | undefined;
}

/** The page's scripts, in order. The try-it box needs at least one rule to parse. */
export function writeScripts(
  grammar: Grammar,
  rules: readonly Rule[],
  links: readonly Link[],
  options: BoxOptions,
): string[] {
  const isTriable = rules.length > 0;
  const sources = isTriable
    ? [writeParsers, writeOpenRuleFinder].map((write) => write(grammar, rules, links, options))
    : [];
  const parsers = sources.map((source) => toBareJavaScript(source));
  // The modules of `browser/` import each other. As CommonJS they fit in one script, each inside a function.
  const modules = Array.from(readAssets("tools/page/browser"), ([file, source]) => ({
    name: file.replace(/\.ts$/, ".js"),
    code: toBareJavaScript(source, "commonjs"),
  }));
  return [...parsers, render("modules", { modules, isTriable })].map(inlinable);
}

function writeParsers(
  grammar: Grammar,
  rules: readonly Rule[],
  links: readonly Link[],
  { encoding, examples }: BoxOptions,
): string {
  // The general engine has one table for all rules, where the others would have two for each.
  const program = compile(grammar, { rules, encoding, positions: true, engine: "general" });
  const naming = nameModule(program, rules);
  const findExamples = createExampleFinder(findShortest(grammar), { encoding });
  const examplesOf = (rule: Rule): string[] => {
    // The box has LF for either line end, and must be able to tell each example from the next.
    const texts = [...(examples?.get(rule.id) ?? []).filter(canBeTyped), ...findExamples(rule)];
    return [...new Set(texts.map((text) => text.replaceAll("\r", "")))];
  };
  const needsCrlf = findCrlfRules(grammar);
  const list = (texts: readonly string[]): string => `[${texts.map(quote).join(", ")}]`;
  return render("parsers", {
    module: emitModule(program),
    rules: rules.map((rule) => ({
      anchor: quote(links[rule.id]!.anchor!),
      name: quote(links[rule.id]!.name),
      key: quote(fieldName(rule.name)),
      uses: list([...referencesIn(rule.body)].flatMap((id) => links[id]!.anchor ?? [])),
      examples: list(examplesOf(rule)),
      needsCrlf: needsCrlf(rule),
      typeName: naming.ofRule(rule),
    })),
  });
}

function writeOpenRuleFinder(
  grammar: Grammar,
  rules: readonly Rule[],
  links: readonly Link[],
  { encoding, unfold }: BoxOptions,
): string {
  const { packed, entries } = frameEveryRule(grammar, rules);
  const encodings = findEncodings(grammar, rules, { encoding });
  const runtime = new RuntimeUse(new Set());
  return render("open-rules", {
    network: JSON.stringify(packed),
    rules: rules.map((rule) => ({
      anchor: quote(links[rule.id]!.anchor!),
      entry: entries.get(rule.id),
      isUtf8: encodings.get(rule) === "utf-8",
    })),
    finder: runtime.use("rulesOpenAfter"),
    utf8: runtime.use("utf8"),
    folding: unfold && { unfolded: runtime.use("unfolded"), offsetAsGiven: runtime.use("offsetAsGiven") },
    // Last, once all that is used is known.
    runtime: runtime.source(),
  });
}

/** As the HTML standard advises (4.12.1.3). Without comments, these three can stand only in literals. */
const inlinable = (code: string): string => code.replace(/<(?=!--|\/?script)/gi, "\\x3C");
