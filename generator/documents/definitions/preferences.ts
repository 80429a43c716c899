/** How a reader chooses among a document's definitions of one name. */
import type { Definition, Term } from "../../grammar/syntax/tree.js";
import { ByName, type KeyOf } from "./by-name.js";
import { areEquivalent, spellings } from "./equivalence.js";
import { isAppendix, namesIn } from "./sections.js";

export type Preference = readonly [
  reason: string,
  holds: (definition: Definition, rivals: readonly Definition[]) => boolean,
];

/** How an RFC brings in a rule that it changes: first as it was, and then as it is to be. */
const OLD_WORDING = /\b(OLD|Old( \w+)?):|\b(reproduced|incorrectly|original(ly)?|formerly|previously)\b/;
const NEW_WORDING =
  /\b(NEW|New( \w+)?):|\bshould (read|say)\b|\bcorrect(ed)? version|\b((is|are) (now |hereby )?(replac|chang|updat|modifi|redefin|amend|extend)ed|replaces|changes|updates|modifies|redefines|amends)\b/;

/** How it narrows a rule for one case, or for those who send. */
const SPECIAL_WORDING = /\bfurther (restricted|constrained)\b|\w-specific use\b|^When (generating|sending)\b/;
/** How it gives one more form of a rule. */
const FURTHER_WORDING = /\b(alternat(e|ive)|another) form\b/;

/** How it brings in rules that only show how something is written. */
const EXAMPLE_WORDING =
  /^(For (example|instance)(, (given|consider|suppose)\b.*)?|Examples?|.*\b(illustrative|hypothetical|fictitious) (example|rule|grammar)s?):$|^For (example|instance), the [\w ]*\w$/;
const PLACEHOLDER = /^(foo|example)(-|$)/i;

/** The section that has the whole grammar. Others may go through a rule one alternative at a time. */
const GRAMMAR_TITLE = /\b(A?BNF|grammar)\b/i;

/** About four lines of an RFC. Words further up speak of something else. */
const LONGEST_SENTENCE = 300;

export const REPLACED = "the document says that it replaces the other";
export const SPELLED_OUT = "the other says the same with a rule written out";

/** Only the last sentence before a figure is about it. */
const saysOf = ({ leadIn = "" }: Definition, wording: RegExp): boolean =>
  wording.test(
    leadIn
      .slice(-LONGEST_SENTENCE)
      .split(/\.\s+(?=[A-Z])/)
      .at(-1)!,
  );

export const isExample = (definition: Definition): boolean =>
  saysOf(definition, EXAMPLE_WORDING) || PLACEHOLDER.test(definition.name);

/** Whether a later definition is the earlier one's rule again: in an appendix that collects them, or as its new wording. */
export const restates = (later: Definition, earlier: Definition): boolean =>
  (isAppendix(later.section) && !isAppendix(earlier.section)) ||
  saysOf(later, NEW_WORDING) ||
  saysOf(earlier, OLD_WORDING);

/** Where a document's definitions of a name differ, each of these in turn narrows the field. */
export function preferencesOf(definitions: readonly Definition[], keyOf: KeyOf): Preference[] {
  const firsts = new ByName(
    keyOf,
    definitions.toReversed().map((definition) => [definition.name, definition]),
  );
  const isFirst = (definition: Definition) => firsts.get(definition.name) === definition;
  const isUsedIn = (partOf: (definition: Definition) => string | undefined) => {
    const place = (name: string, definition: Definition): string => `${keyOf(name)} ${partOf(definition)}`;
    const uses = new Set(definitions.flatMap((user) => namesIn(user).map((name) => place(name, user))));
    return (definition: Definition) => uses.has(place(definition.name, definition));
  };
  return [
    ["the other is not valid ABNF", ({ errors }) => errors.length === 0],
    ["the other is only prose", ({ body }) => body.kind !== "prose"],
    ["the other is in an appendix", ({ section }) => !isAppendix(section)],
    [REPLACED, (definition) => !isFirst(definition) && saysOf(definition, NEW_WORDING)],
    [REPLACED, (definition) => !isFirst(definition) || !saysOf(definition, OLD_WORDING)],
    ["no rule beside the other uses it", isUsedIn(({ section }) => section?.number)],
    ["no rule in the other's chapter uses it", isUsedIn(({ section }) => section?.number.split(".")[0])],
    [
      SPELLED_OUT,
      (definition, rivals) => rivals.every((rival) => areEquivalent(writtenOut(definition, firsts), rival)),
    ],
    ["the other is for a special case", (definition) => isFirst(definition) || !saysOf(definition, SPECIAL_WORDING)],
    [
      "it repeats the other and adds alternatives",
      (definition, rivals) => !isFirst(definition) && rivals.every((rival) => includes(definition, rival)),
    ],
    [
      "the other is only a part of it",
      (definition, rivals) =>
        GRAMMAR_TITLE.test(definition.section?.title ?? "") && rivals.every((rival) => includes(definition, rival)),
    ],
    ["the other is an example", (definition) => !isExample(definition)],
  ];
}

/** The definition with the bodies of the rules that it names in their place. */
function writtenOut(definition: Definition, rules: ReadonlyMap<string, Definition>): Definition {
  const replace = (term: Term): Term => {
    if (term.kind === "name") return rules.get(term.name)?.body ?? term;
    if ("item" in term) return { ...term, item: replace(term.item) };
    return "items" in term ? { ...term, items: term.items.map(replace) } : term;
  };
  return { ...definition, body: replace(definition.body) };
}

function includes(wider: Definition, narrower: Definition): boolean {
  const alternativesOf = (definition: Definition): string[] =>
    (definition.body.kind === "choice" ? definition.body.items : [definition.body]).map(
      (body) => spellings({ ...definition, body })[0]!,
    );
  const all = new Set(alternativesOf(wider));
  return alternativesOf(narrower).every((alternative) => all.has(alternative));
}

/**
 * Whether `=` is written for `=/`. An RFC with several attributes says of each "with an att-value defined as follows",
 * and has no rule of its own that uses `att-value`.
 */
export function areAlternatives([first, ...others]: readonly Definition[], used: ReadonlySet<string>): boolean {
  const name = first!.name.toLowerCase();
  const isSlot = new RegExp(String.raw`\bwith\b[\w -]* ${name.replace(/[^\w-]/g, "")} [\w -]*\bdefined as\b`, "i");
  if (used.has(name) || first!.errors.length > 0) return false;
  return saysOf(first!, isSlot) || others.every((other) => saysOf(other, FURTHER_WORDING));
}
