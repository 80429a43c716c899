import { claimName } from "../../compiler/shape/names.js";
import { referencesIn } from "../../compiler/terms/terms.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { principalRule } from "../../grammar/principal.js";
import { assertUsable, diagnosticsFor, findRule, ownRules, reachableRules } from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { printable, printableLines } from "../../grammar/syntax/report.js";
import type { Source } from "../../grammar/syntax/source.js";
import { append } from "../../support/maps.js";
import { soundRules } from "../sound.js";
import { drawRule, type Link } from "./diagram.js";
import { render } from "./render.js";
import { type BoxOptions, writeScripts } from "./scripts.js";
import { highlight } from "./source.js";

export interface PageOptions extends BoxOptions {
  /** Shows only what these rules reach, and opens the try-it box on the first. By default, every rule. */
  readonly rules?: readonly string[] | undefined;
}

export interface Page {
  /** A whole document, which needs no other file. */
  readonly html: string;
  /** Warnings and notes. A rule that reaches an error is on the page with a note, but cannot be tried. */
  readonly diagnostics: readonly Diagnostic[];
}

/** One page for a grammar: each rule's diagram, source and links, and a box that runs the generated parser. */
export async function renderPage(grammar: Grammar, options: PageOptions = {}): Promise<Page> {
  assertUsable(grammar, []);
  const named = (options.rules ?? []).map((name) => findRule(grammar, name));
  const shown = reachableRules(grammar, named.length ? named : ownRules(grammar));
  const links = linkRules(grammar, shown);
  const sound = soundRules(grammar);
  const triable = shown.filter((rule) => sound.has(rule));
  const opening = named.find((rule) => sound.has(rule)) ?? principalRule(grammar, triable);
  const users = findUsers(shown);

  const describe = (rule: Rule) => {
    const used = [...referencesIn(rule.body)].map((id) => grammar.rules[id]!);
    const uses = used.map(({ id }) => links[id]!);
    return {
      ...links[rule.id]!,
      comment: printableLines(rule.comment),
      diagram: drawRule(rule, links),
      tokens: highlight(rule.abnf, uses),
      uses,
      usedBy: users.get(rule.id)?.map((id) => links[id]),
      notes: [...rule.problems, ...rule.notes].map(({ message, hint = "" }) => ({
        message: printable(message),
        hint: printable(hint),
      })),
      blockers: rule.problems.length ? [] : used.flatMap((other) => (sound.has(other) ? [] : links[other.id])),
      isTriable: sound.has(rule),
      isOpening: rule === opening,
    };
  };

  const count = shown.filter(({ origin }) => origin === "own").length;
  const html = render("page", {
    title: fileName(grammar.source),
    count,
    hasOneRule: count === 1,
    imports: grammar.imports.map(fileName),
    patches: grammar.patches.map(fileName),
    groups: [...groupByHeading(shown)].map(([heading, rules]) => ({
      heading,
      rules: rules.map(describe),
      isTriable: rules.some((rule) => sound.has(rule)),
    })),
    isTriable: triable.length > 0,
    scripts: writeScripts(grammar, triable, links, options),
  });
  const asWarning = (found: Diagnostic): Diagnostic =>
    found.severity === "error" ? { ...found, severity: "warning" } : found;
  return { html, diagnostics: diagnosticsFor(grammar, shown, named).map(asWarning) };
}

/** Rules from different files can share a name, so anchors are claimed. */
function linkRules({ rules }: Grammar, shown: readonly Rule[]): Link[] {
  const taken = new Set<string>();
  const anchors = new Map(shown.map((rule) => [rule, claimName(taken, `rule-${rule.name.replace(/[^\w-]/g, "_")}`)]));
  const namesakes = new Map<string, Rule[]>();
  for (const rule of shown) append(namesakes, rule.name.toLowerCase(), rule);
  const sourceOf = ({ name, origin, span }: Rule): string | undefined => {
    if (origin === "own" || !namesakes.get(name.toLowerCase())?.[1]) return undefined;
    return origin === "core" ? "core" : fileName(span.source).replace(/\.\w+$/, "");
  };
  return rules.map((rule) => ({ name: printable(rule.name), anchor: anchors.get(rule), source: sourceOf(rule) }));
}

function findUsers(rules: readonly Rule[]): Map<number, number[]> {
  const users = new Map<number, number[]>();
  for (const { id, body } of rules) for (const used of referencesIn(body)) append(users, used, id);
  return users;
}

function groupByHeading(rules: readonly Rule[]): Map<string, Rule[]> {
  const groups = new Map<string, Rule[]>();
  for (const rule of rules) {
    const headings = { own: "Rules", import: `From ${fileName(rule.span.source)}`, core: "Core rules" };
    append(groups, headings[rule.origin], rule);
  }
  return groups;
}

/** Without its folders, which mean nothing to the page's readers. */
const fileName = ({ name }: Source): string => printable(name.split(/[/\\]/).at(-1)!);
