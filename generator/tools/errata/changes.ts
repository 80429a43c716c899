import type { ReadonlyByName } from "../../documents/definitions/by-name.js";
import type { FileRule } from "../../documents/definitions/duplicates.js";
import type { AddBlanks } from "../../documents/finding/blanks/index.js";
import { hasAbnfNotation, hasFirmAbnfNotation, namesIn, outline } from "../../documents/finding/clues.js";
import { type Definition, termsOf } from "../../grammar/syntax/tree.js";
import { append } from "../../support/maps.js";
import { definitionsIn, type Notation, type Quotation, readQuotation } from "./quotation.js";
import { meaningOf, type RuleChange, revise, Unreadable, type Version } from "./revise.js";
import type { Texts } from "./texts.js";
import { countTokens, splice, wording } from "./tokens.js";

/** The grammar as published. The names in its sets are in lower case. */
export interface Published {
  readonly rules: ReadonlyByName<FileRule>;
  /** The names that resolve, in imports and core rules too. */
  readonly defined: ReadonlySet<string>;
  readonly used: ReadonlySet<string>;
  /** Every definition in use, with its `wording`. */
  readonly wordings: ReadonlyMap<Definition, string>;
  /** What the errata so far have made of each rule. */
  readonly versions: ReadonlyMap<string, readonly Version[]>;
  readonly addBlanks: AddBlanks;
  /** The whole document, with one blank for each run of blanks. */
  readonly text: string;
}

interface Finding {
  readonly changes: readonly RuleChange[];
  readonly remarks: readonly string[];
}

/** Shorter fragments turn up in a rule by chance. */
const MIN_FRAGMENT_TOKENS = 2;

const keyOf = ({ name }: Definition) => name.toLowerCase();

export const namesUsedBy = ({ body }: Definition): string[] =>
  termsOf(body).flatMap((term) => (term.kind === "name" ? [term.name.toLowerCase()] : []));

/** With the words of its prose, which may name a rule too. */
const namesMentionedBy = (definition: Definition): string[] => [
  ...namesUsedBy(definition),
  ...termsOf(definition.body).flatMap((term) => (term.kind === "prose" ? namesIn(term.text) : [])),
];

/** What a record does to the rules. Throws `Unreadable` where it seems to do something and that is not clear. */
export function findChanges(record: Texts, published: Published): Finding {
  const isRule = (name: string) => published.defined.has(name) || published.used.has(name);
  const notation = { isRule, addBlanks: published.addBlanks };
  const original = readQuotation(record.original, notation);
  const corrected = readQuotation(record.corrected, notation);
  const { removed, added } = differences(original, corrected, published);
  if (added.length > 0 && corrected.elisions > original.elisions) throw new Unreadable("it leaves out part of a rule");

  const inWords = added.find((definition) => corrected.inWords.has(definition) && isRule(keyOf(definition)));
  if (inWords) throw new Unreadable(`its "${inWords.name}" is given only in words`);

  const results = [...new Set(added.map(({ name }) => published.rules.keyOf(name)))].flatMap((key) => {
    const rule = published.rules.get(key);
    const ofRule = ({ name }: Definition) => published.rules.keyOf(name) === key;
    return rule ? [revise(rule, removed.filter(ofRule), added.filter(ofRule), published.versions.get(key) ?? [])] : [];
  });
  const changes = results.filter((result) => typeof result !== "string");
  changes.push(...newRules(added, removed, changes, published));
  checkPatch(changes, published);

  if (results.length === 0 && changes.length === 0) {
    const lost = removed.find((definition) => published.rules.has(definition.name));
    if (lost) throw new Unreadable(`it quotes "${lost.name}" and gives no corrected rule`);
    if (original.mentions.join() !== corrected.mentions.join() && corrected.mentions.length > 0) {
      throw new Unreadable("it speaks of ABNF only in its sentences");
    }
  }
  checkNotes(record, corrected, published, notation);
  return { changes, remarks: results.filter((result) => typeof result === "string") };
}

/** The definitions that only one side has. A changed fragment counts as the definition that it is a part of. */
function differences(original: Quotation, corrected: Quotation, published: Published) {
  const removed = onlyIn(original.definitions, corrected.definitions);
  const added = onlyIn(corrected.definitions, original.definitions);
  const before = original.fragments.join("\n");
  const after = corrected.fragments.join("\n");
  if (wording(before) === wording(after)) return { removed, added };

  const homes = countTokens(before) < MIN_FRAGMENT_TOKENS ? [] : definitionsWith(wording(before), published);
  const [home] = homes;
  if (home && homes.length === 1 && !removed.some((definition) => keyOf(definition) === keyOf(home))) {
    const isRewritten = added.some((definition) => keyOf(definition) === keyOf(home));
    if (isRewritten && !after) return { removed: [...removed, home], added };
    if (!isRewritten && after) {
      return { removed: [...removed, home], added: [...added, ...definitionsIn(splice(home.abnf, before, after))] };
    }
  }
  if (homes.length === 0 && isOtherText(original.fragments, published)) return { removed, added };
  const line = corrected.fragments.find((text) => !original.fragments.includes(text)) ?? original.fragments[0];
  throw new Unreadable(`it changes text that looks like part of a rule: ${line ?? after}`);
}

/** Whether the document prints these lines outside its rules, as an example or as pseudocode. */
function isOtherText(lines: readonly string[], published: Published): boolean {
  const isOther = (line: string) =>
    published.text.includes(line.replace(/\s+/g, " ")) &&
    definitionsWith(wording(line), published).length === 0 &&
    !/^[/|]/.test(line) &&
    !hasFirmAbnfNotation(outline(line).code);
  return lines.length > 0 && lines.every(isOther);
}

function onlyIn(definitions: readonly Definition[], others: readonly Definition[]): Definition[] {
  const unique = new Map(definitions.map((definition) => [meaningOf(definition), definition]));
  for (const other of others) unique.delete(meaningOf(other));
  return [...unique.values()];
}

/** A definition that has the fragment twice is given twice. */
function definitionsWith(fragment: string, { wordings }: Published): Definition[] {
  return [...wordings].flatMap(([definition, whole]) => {
    const first = whole.indexOf(fragment);
    if (first < 0) return [];
    return whole.includes(fragment, first + 1) ? [definition, definition] : [definition];
  });
}

/** Of the names that the grammar does not define, those that are rules and not examples. */
function newRules(
  added: readonly Definition[],
  removed: readonly Definition[],
  changes: readonly RuleChange[],
  published: Published,
): RuleChange[] {
  const unknown = added.filter((definition) => !published.rules.has(definition.name));
  const quoted = new Set(removed.map(keyOf));
  const isEvident = (definition: Definition) =>
    definition.incremental || definition.abnf.split("\n").some((line) => hasAbnfNotation(outline(line).code));
  const wanted = new Set([
    ...changes.flatMap(({ abnf }) => definitionsIn(abnf).flatMap(namesUsedBy)),
    ...unknown.map(keyOf).filter((key) => published.used.has(key)),
  ]);
  const chosen = new Map<string, Definition[]>();
  for (const definition of unknown) {
    const key = keyOf(definition);
    append(chosen, key, definition);
    if (!isEvident(definition) || wanted.has(key)) continue;
    if (quoted.has(key)) throw new Unreadable(`it changes "${definition.name}", which is not a rule of this grammar`);
    wanted.add(key);
  }
  for (const definition of unknown) {
    const buildsOnNew = namesUsedBy(definition).some((name) => chosen.has(name) && wanted.has(name));
    if (buildsOnNew && !quoted.has(keyOf(definition))) wanted.add(keyOf(definition));
  }
  // A Set's iterator also visits what is added on the way.
  for (const key of wanted) for (const name of chosen.get(key)?.flatMap(namesMentionedBy) ?? []) wanted.add(name);

  return [...chosen]
    .filter(([key]) => wanted.has(key))
    .map(([, definitions]) => {
      const { name } = definitions[0]!;
      const bases = definitions.filter(({ incremental }) => !incremental);
      if (bases.length > 1) throw new Unreadable(`it gives more than one new definition of "${name}"`);
      return { name, abnf: definitions.map(({ abnf }) => abnf).join("\n"), replaces: bases.length > 0, amends: [] };
    });
}

/** A patch must parse. A name from nowhere is most likely a word of the prose around the rule. */
function checkPatch(changes: readonly RuleChange[], { defined, used }: Published): void {
  const own = new Set(changes.flatMap(({ name, replaces }) => (replaces ? [name.toLowerCase()] : [])));
  for (const definition of changes.flatMap(({ abnf }) => definitionsIn(abnf))) {
    const { name, errors, incremental } = definition;
    if (errors[0]) throw new Unreadable(`its "${name}" is not valid ABNF: ${errors[0].message}`);
    const needed = [...namesUsedBy(definition), ...(incremental ? [keyOf(definition)] : [])];
    const missing = needed.find((key) => !own.has(key) && !defined.has(key) && !used.has(key));
    if (missing) throw new Unreadable(`its "${name}" needs "${missing}", which no file defines`);
  }
}

/** Early records have their correction in the notes, or further ones. Other notes only discuss rules. */
function checkNotes(record: Texts, corrected: Quotation, { rules }: Published, notation: Notation): void {
  const hasCorrectedText = /\w{4}/.test(record.corrected) || corrected.definitions.length > 0;
  const start = hasCorrectedText ? record.notes.search(/should (say|read):/i) : 0;
  if (start < 0) return;
  const { definitions } = readQuotation(record.notes.slice(start), notation);
  for (const definition of onlyIn(definitions, corrected.definitions)) {
    const rule = rules.get(definition.name);
    if (rule?.base && onlyIn([definition], [rule.base, ...rule.rivals, ...rule.increments]).length > 0) {
      throw new Unreadable(`its notes rewrite "${definition.name}"`);
    }
  }
}
