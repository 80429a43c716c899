/** Works out one rule's new text. Whenever there is more than one reading it gives up: a wrong patch is worse. */
import type { FileRule } from "../../documents/definitions/duplicates.js";
import { areEquivalent } from "../../documents/definitions/equivalence.js";
import type { Definition, GroupTerm, Term } from "../../grammar/syntax/tree.js";
import { definitionsIn } from "./quotation.js";
import { splice, wording } from "./tokens.js";

export interface RuleChange {
  readonly name: string;
  /** The lines for a patch file. */
  readonly abnf: string;
  /** False where it only adds alternatives with `=/`. */
  readonly replaces: boolean;
  /** The errata whose wording of the rule this one corrects in turn. */
  readonly amends: readonly number[];
}

/** A rule as some errata, one after another, leave it. */
export interface Version {
  readonly meaning: string;
  readonly errata: readonly number[];
}

/** Why a record that seems to change a rule gives no patch. */
export class Unreadable extends Error {}

/** Equal for definitions that differ at most in parentheses and in the notation of values. Order counts. */
export function meaningOf({ name, incremental, body, errors, abnf }: Definition): string {
  if (errors.length > 0) return wording(abnf);
  return JSON.stringify([{ name }, incremental, body], (key, value) => {
    if (key === "span") return undefined;
    return key === "name" ? value.toLowerCase() : value?.kind === "choice" ? asOption(value) : value;
  });
}

/** `a / b / ""` is `[ a / b ]`. */
function asOption(choice: GroupTerm): Term {
  const items = choice.items.slice(0, -1);
  const last = choice.items.at(-1);
  if (last?.kind !== "literal" || last.chars.length > 0) return choice;
  return {
    kind: "repeat",
    min: 0,
    max: 1,
    item: items.length > 1 ? { ...choice, items } : items[0]!,
    span: choice.span,
  };
}

/**
 * Puts the `added` definitions in the place of the `removed` ones, all of one name.
 * Gives a remark instead where that leaves the rule as it is.
 */
export function revise(
  rule: FileRule,
  removed: readonly Definition[],
  added: readonly Definition[],
  versions: readonly Version[],
): RuleChange | string {
  const { base } = rule;
  const { name } = base ?? rule.increments[0]!;
  const quotes = removed.filter(({ incremental }) => !incremental);
  const [corrected, ...others] = added.filter(({ incremental }) => !incremental);
  // It may offer the same rule in two spellings.
  if (!others.every((other) => areEquivalent(corrected!, other))) {
    throw new Unreadable(`it gives more than one new definition of "${name}"`);
  }
  if (quotes.length > 0 && !corrected) throw new Unreadable(`it takes away the definition of "${name}"`);
  const outcome = corrected && correct(rule, quotes, corrected, versions);
  if (corrected && !outcome) return `it corrects a definition of "${name}" that is not the one in use`;

  const dropped = new Set(removed.filter(({ incremental }) => incremental).map(meaningOf));
  const kept = rule.increments.filter((increment) => !dropped.has(meaningOf(increment)));
  if (kept.length + dropped.size !== rule.increments.length) throw misquoted(name);
  const present = new Set(kept.map(meaningOf));
  const increments = added.filter((definition) => definition.incremental && !present.has(meaningOf(definition)));

  const definition = outcome?.definition ?? base;
  const isChanged = outcome && (!base || isContested(rule) || meaningOf(outcome.definition) !== meaningOf(base));
  const replaces = isChanged || dropped.size > 0;
  if (!replaces && increments.length === 0) return `the grammar already has its "${name}"`;
  if (replaces && !definition) throw new Unreadable(`a patch cannot take an alternative from the imported "${name}"`);
  const parts = replaces ? [definition!, ...kept, ...increments] : increments;
  // A patch is read as it is written, so it would lift the refusal and still lack the blanks.
  if (parts.some(({ errors }) => errors.some(({ code }) => code === "implied-blanks"))) {
    throw new Unreadable(`its "${name}" implies blanks and comments, which a patch must write out`);
  }
  return { name, abnf: parts.map(({ abnf }) => abnf).join("\n"), replaces, amends: outcome?.amends ?? [] };
}

const misquoted = (name: string) => new Unreadable(`its original "${name}" is not the one in this grammar`);

const isSame = (a: Definition, b: Definition) => wording(a.abnf) === wording(b.abnf) || areEquivalent(a, b);

/** Whether the document defines it in several ways, and nothing decides between them. */
const isContested = ({ rivals, notes }: FileRule) => rivals.length > 0 && notes.length === 0;

/** The new `=` definition, or undefined if the quotation is of a definition that the grammar does not use. */
function correct(
  rule: FileRule,
  quotes: readonly Definition[],
  corrected: Definition,
  versions: readonly Version[],
): { definition: Definition; amends: number[] } | undefined {
  const { base, rivals } = rule;
  const asWritten = { definition: corrected, amends: [] };
  if (!base) return asWritten;
  const isQuoted = (definition: Definition) => quotes.some((quote) => isSame(quote, definition));
  if (isContested(rule)) {
    // A patch replaces them all, which is right only if the erratum leaves none that differs.
    if ([base, ...rivals].every((other) => isQuoted(other) || isSame(corrected, other))) return asWritten;
    throw new Unreadable(`the document has several definitions of "${base.name}": choose one with --section`);
  }
  if (quotes.length === 0) {
    if (corrected.body.kind !== "literal" || base.body.kind === "literal") return asWritten;
    throw new Unreadable(`its "${base.name}" may be a rule or only an example`);
  }
  if (meaningOf(corrected) === meaningOf(base)) return asWritten;
  const exactly = new Set(quotes.map(meaningOf));
  const amended = exactly.has(meaningOf(base)) ? [] : versions.filter(({ meaning }) => exactly.has(meaning));
  if (amended.length > 0) {
    return { definition: corrected, amends: [...new Set(amended.flatMap(({ errata }) => errata))] };
  }
  if (isQuoted(base)) return asWritten;
  if (rivals.some(isQuoted)) return undefined;

  // Only the first lines of a long rule are quoted. The rest stays, unless the correction has it too.
  const [whole, start] = [wording(base.abnf), wording(quotes[0]!.abnf)];
  if (!whole.startsWith(start)) throw misquoted(base.name);
  if (wording(corrected.abnf).endsWith(whole.slice(start.length - 1))) return asWritten;
  return { definition: definitionsIn(splice(base.abnf, quotes[0]!.abnf, corrected.abnf))[0]!, amends: [] };
}
