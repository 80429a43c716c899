// The files of regular expressions that a module's `patterns` setting asks for.

import { toRegex } from "../compiler/compile/pattern.js";
import type { Program } from "../compiler/compile/program.js";
import { quote } from "../compiler/emit/escape.js";
import { nameModule } from "../compiler/emit/naming.js";
import { findRule } from "../grammar/select.js";
import { type Diagnostic, fail } from "../grammar/syntax/diagnostic.js";
import type { Span } from "../grammar/syntax/source.js";
import type { Draft, Workspace } from "./drafts.js";
import { GENERATED_MARK } from "./provenance.js";
import { render } from "./render.js";
import type { PatternsConfig } from "./schema.js";

/** `origin` is the module's, and `span` the setting's place in the config. */
export function planPatterns(
  program: Program,
  { out, rules: names, ...options }: PatternsConfig,
  origin: readonly string[],
  span: Span | undefined,
  { command }: Workspace,
): { file: Draft; notes: Diagnostic[] } {
  const { grammar, settings } = program;
  const refuse = (message: string, hint: string): never =>
    fail({ code: "bad-config", message, hint, ...(span && { span }) });
  if (!/(?<!\.d)\.(?:[cm]?ts|json)$/.test(out))
    refuse(`cannot tell what to write to ${out}`, "end the name in .json or .ts");
  if (settings.octets || settings.unfold) {
    refuse("a pattern reads neither octets nor folded lines", 'list it in a module without "octets" and "unfold"');
  }
  const rules = [...new Set(names?.map((name) => findRule(grammar, name)) ?? program.rules.map(({ rule }) => rule))];
  const { encoding, components } = settings;
  const patterns = rules.map((rule) => ({
    rule,
    ...toRegex(grammar, rule, { ...options, encoding, components, names: settings.names }),
  }));
  const notes = patterns.flatMap(({ diagnostics }) => diagnostics);

  if (out.endsWith(".json")) {
    const members = [
      ["//", `${GENERATED_MARK} Regenerate: ${command}`],
      ...patterns.map(({ rule, source }) => [rule.name, source]),
    ];
    return { notes, file: { path: out, origin, text: `${JSON.stringify(Object.fromEntries(members), null, 2)}\n` } };
  }
  const naming = nameModule(program, [...new Set([...program.rules.map(({ rule }) => rule), ...rules])]);
  const text = render("patterns", {
    flavor: options.flavor ?? "js",
    isJs: (options.flavor ?? "js") === "js",
    patterns: patterns.map(({ rule, source }) => ({
      rule: rule.name,
      name: naming.constant(`${naming.ofRule(rule)}Pattern`),
      source: quote(source),
    })),
  });
  return { notes, file: { path: out, origin, text, isModule: true } };
}
