import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { type Definition, termsOf } from "../../grammar/syntax/tree.js";
import { append } from "../../support/maps.js";
import { ByName, ignoringCase, type KeyOf } from "./by-name.js";
import { hasList, spellings } from "./equivalence.js";
import { areAlternatives, type Preference, preferencesOf, REPLACED, SPELLED_OUT } from "./preferences.js";
import { describeSection, namesIn } from "./sections.js";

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

export const firstOf = ({ base, increments }: FileRule): Definition => base ?? increments[0]!;

/** The definitions in use. */
export const definitionsOf = ({ base, increments }: FileRule): Definition[] => [...(base ? [base] : []), ...increments];

/** Definitions that are equivalent, in the file's order. */
type Copies = Definition[];

/** Gathers a file's definitions by name, in order of first appearance. */
export function mergeDuplicates(
  definitions: readonly Definition[],
  isDocument: boolean,
  keyOf: KeyOf,
): ByName<FileRule> {
  const byName = new ByName<Definition[]>(keyOf);
  for (const definition of definitions) append(byName, definition.name, definition);
  const preferences = isDocument ? preferencesOf(definitions, keyOf) : [];
  const used = new Set(definitions.flatMap(namesIn).map(ignoringCase));
  const merged = new ByName(
    keyOf,
    [...byName].map(([name, all]) => [name, merge(all, preferences, used)]),
  );
  return new ByName(
    keyOf,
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

function merge(all: readonly Definition[], preferences: readonly Preference[], used: ReadonlySet<string>): Merged {
  const variants = gather(all.filter(({ incremental }) => !incremental));
  let field = variants;
  let reason = "";
  for (const [why, holds] of preferences) {
    if (field.length < 2) break;
    const preferred = field.filter((copies) => {
      const rivals = field.flatMap((other) => (other === copies ? [] : other[0]!));
      return copies.some((definition) => holds(definition, rivals));
    });
    if (preferred.length > 0 && preferred.length < field.length) [field, reason] = [preferred, why];
  }
  const [first, ...others] = field.map(representative);
  if (others.length > 0 && areAlternatives([first!, ...others], used)) {
    const recast = (one: Definition) => (field[0]!.includes(one) ? one : { ...one, incremental: true });
    const merged = merge([...field.flat(), ...all.filter(({ incremental }) => incremental)].map(recast), [], used);
    return { ...merged, rule: { ...merged.rule, notes: [alternativesNote(first!, others)] } };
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
  const dissenters = new Set(
    ([REPLACED, SPELLED_OUT].includes(reason) ? [] : sound).map(({ section }) => section?.number),
  );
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
    const used = merged.get(term.name);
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

function alternativesNote({ name, span }: Definition, others: readonly Definition[]): Diagnostic {
  return {
    severity: "note",
    code: "chosen-definition",
    message: `rule "${name}" is defined for several cases, and takes them all, as if with "=/"`,
    span,
    related: others.map((other) => ({ message: "also defined here", span: other.span })),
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
