import { findShortest } from "../analysis/sample/shortest.js";
import { compile } from "../compile/compile.js";
import { readAssets } from "../emit/assets.js";
import { quote } from "../emit/escape.js";
import { toBareJavaScript } from "../emit/javascript.js";
import { emitModule } from "../emit/module.js";
import { nameModule } from "../emit/naming.js";
import type { Grammar, Rule } from "../grammar/model.js";
import type { Link } from "./diagram.js";
import { findExamples } from "./examples.js";
import { render } from "./render.js";

/** The page's scripts, in order. The try-it box needs at least one rule to parse. */
export function writeScripts(grammar: Grammar, rules: readonly Rule[], links: readonly Link[]): Promise<string[]> {
  const browser = readAssets("page/browser");
  const sources = [browser.get("filter.ts")!];
  if (rules.length > 0) sources.push(writeParsers(grammar, rules, links), browser.get("try.ts")!);
  return Promise.all(sources.map(async (source) => inlinable(await toBareJavaScript(source))));
}

function writeParsers(grammar: Grammar, rules: readonly Rule[], links: readonly Link[]): string {
  // The general engine has one table for all rules, where the others would have two for each.
  const program = compile(grammar, { rules, positions: true, engine: "general" });
  const naming = nameModule(program, rules);
  const shortest = findShortest(grammar);
  return render("parsers", {
    module: emitModule(program),
    rules: rules.map((rule) => ({
      anchor: quote(links[rule.id]!.anchor!),
      name: naming.ofRule(rule),
      examples: findExamples(shortest, rule).map(quote).join(", "),
    })),
  });
}

/** As the HTML standard advises (4.12.1.3). Without comments, these three can stand only in literals. */
const inlinable = (code: string): string => code.replace(/<(?=!--|\/?script)/gi, "\\x3C");
