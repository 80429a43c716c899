import { append } from "../support/maps.js";
import type { Diagnostic } from "../syntax/diagnostic.js";
import { type Definition, termsOf } from "../syntax/tree.js";
import { hasList, spellings } from "./equivalence.js";
import { describeSection, isAppendix, namesIn } from "./sections.js";

/** All that one file says of one name. */
export interface FileRule {
  /** The `=` definition in use. A file may have only `=/`. */
  readonly base: Definition | undefined;
  readonly increments: readonly Definition[];
  /** The `=` definitions that differ from the one in use. */
  readonly rivals: readonly Definition[];
  readonly problems: readonly Diagnostic[];
  readonly notes: readonly Diagnostic[];
}

/** Definitions that are equivalent, in the file's order. */
type Copies = Definition[];

type Preference = readonly [reason: string, holds: (definition: Definition) => boolean];

/** How an RFC brings in a rule that it changes: first as it was, and then as it is to be. */
const OLD_WORDING = /\b(OLD|Old( \w+)?):|\b(reproduced|incorrectly|original(ly)?|formerly|previously)\b/;
const NEW_WORDING =
  /\b(NEW|New( \w+)?):|\bshould (read|say)\b|\bcorrect(ed)? version|\b((is|are) (now |hereby )?(replac|chang|updat|modifi|redefin|amend|extend)ed|replaces|changes|updates|modifies|redefines|amends)\b/;

const LONGEST_SENTENCE = 300;

const REPLACED = "the document says that it replaces the other";

/** Only the last sentence before a figure is about it. */
const saysOf = ({ leadIn = "" }: Definition, wording: RegExp): boolean =>
  wording.test(
    leadIn
      .slice(-LONGEST_SENTENCE)
      .split(/\.\s+(?=[A-Z])/)
      .at(-1)!,
  );

/** Where a document's definitions of a name differ, each of these in turn narrows the field. */
function preferencesOf(definitions: readonly Definition[]): Preference[] {
  const firsts = new Map(definitions.toReversed().map((definition) => [definition.name.toLowerCase(), definition]));
  const isFirst = (definition: Definition) => firsts.get(definition.name.toLowerCase()) === definition;
  const isUsedIn = (partOf: (definition: Definition) => string | undefined) => {
    const place = (name: string, definition: Definition): string => `${name.toLowerCase()} ${partOf(definition)}`;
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
  ];
}

/** Gathers a file's definitions by lower-case name, in order of first appearance. */
export function mergeDuplicates(definitions: readonly Definition[], isDocument: boolean): Map<string, FileRule> {
  const byName = new Map<string, Definition[]>();
  for (const definition of definitions) append(byName, definition.name.toLowerCase(), definition);
  const preferences = isDocument ? preferencesOf(definitions) : [];
  const merged = new Map([...byName].map(([name, all]) => [name, merge(all, preferences)]));
  return new Map(
    [...merged].map(([name, { rule, copies }]) => {
      const problems = [...rule.problems, ...misplacedUses(copies, merged)];
      return [name, { ...rule, problems }];
    }),
  );
}

interface Merged {
  readonly rule: FileRule;
  readonly copies: Copies;
  /** The sections that print a sound rival, and not the definition in use. */
  readonly dissenters: ReadonlySet<string | undefined>;
}

function merge(all: readonly Definition[], preferences: readonly Preference[]): Merged {
  const variants = gather(all.filter(({ incremental }) => !incremental));
  let field = variants;
  let reason = "";
  for (const [why, holds] of preferences) {
    if (field.length < 2) break;
    const preferred = field.filter((copies) => copies.some(holds));
    if (preferred.length > 0 && preferred.length < field.length) [field, reason] = [preferred, why];
  }
  const copies = field[0] ?? [];
  const base = field[0] && representative(copies);
  const rivals = variants.filter((other) => other !== copies).map(representative);
  const isSettled = field.length < 2;
  const rule = {
    base,
    increments: gather(all.filter(({ incremental }) => incremental)).map(representative),
    rivals,
    problems: isSettled ? [] : [conflict(field.map(representative), preferences.length > 0)],
    notes: isSettled && base && rivals.length > 0 ? [choiceNote(base, rivals, reason)] : [],
  };
  const sound = rivals.filter(({ errors, body }) => isSettled && errors.length === 0 && body.kind !== "prose");
  // A rule beside one that is replaced gets the replacement.
  const dissenters = new Set((reason === REPLACED ? [] : sound).map(({ section }) => section?.number));
  for (const { section } of copies) dissenters.delete(section?.number);
  return { rule, copies, dissenters };
}

function gather(definitions: Definition[]): Copies[] {
  if (definitions.length < 2) return definitions.map((definition) => [definition]);
  const keys = new Map(definitions.map((definition) => [definition, spellings(definition)]));
  // An expansion goes under the spelling of the list that it expands.
  const listOf = new Map([...keys.values()].flatMap(([own, ...expansions]) => expansions.map((key) => [key, own!])));
  const variants = new Map<string, Copies>();
  for (const [definition, [own]] of keys) append(variants, listOf.get(own!) ?? own!, definition);
  return [...variants.values()];
}

const representative = (copies: Copies): Definition => (copies.length > 1 && copies.find(hasList)) || copies[0]!;

/** A rule printed beside a rival means that rival, so it must not quietly get the definition in use. */
function misplacedUses(copies: Copies, merged: ReadonlyMap<string, Merged>): Diagnostic[] {
  const user = copies[0];
  if (!user?.section?.number) return [];
  return termsOf(user.body).flatMap((term) => {
    if (term.kind !== "name") return [];
    const used = merged.get(term.name.toLowerCase());
    if (!used || !copies.every(({ section }) => used.dissenters.has(section?.number))) return [];
    const base = used.rule.base!;
    return {
      severity: "error",
      code: "conflicting-definitions",
      message: `${describeSection(user.section)} has its own "${term.name}", but the one in ${describeSection(base.section)} is in use`,
      span: term.span,
      hint: `use that part's rules with --section ${user.section!.number}`,
      related: [{ message: "the definition in use", span: base.span }],
    };
  });
}

function conflict([first, ...others]: Definition[], isDocument: boolean): Diagnostic {
  const sections = new Set([first!, ...others].flatMap(({ section }) => section?.number ?? []));
  const inDocument =
    sections.size > 1
      ? `choose with ${[...sections].map((number) => `--section ${number}`).join(" or ")}, or define it in a patch`
      : "define it in a patch to choose";
  return {
    severity: "error",
    code: "conflicting-definitions",
    message: `rule "${first!.name}" has definitions that differ`,
    span: others[0]!.span,
    hint: isDocument ? inDocument : 'remove one, or write "=/" to add alternatives',
    related: [first!, ...others.slice(1)].map(({ span }) => ({ message: "also defined here", span })),
  };
}

function choiceNote(base: Definition, rivals: readonly Definition[], reason: string): Diagnostic {
  const other = rivals[0]!.section?.number;
  return {
    severity: "note",
    code: "chosen-definition",
    message: `rule "${base.name}" has definitions that differ; the one in ${describeSection(base.section)} is used, as ${reason}`,
    span: base.span,
    ...(other && other !== base.section?.number && { hint: `choose the other with --section ${other}` }),
    related: rivals.map(({ span }) => ({ message: "this one is not used", span })),
  };
}
