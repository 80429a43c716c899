// Old grammars let a CR, LF or NUL stand in a field, as in RFC 5322's `obs-unstruct`. Other software ends the line there,
// so it would read the rest as a new header. In a grammar whose lines end in CRLF, `format` therefore keeps a field to the
// line ends that its rule is there to hold.

import { charsOf, has, isWithin, overlaps } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import type { LineEnds } from "../../runtime/format/lines.js";
import { isBlank, type Traits } from "../shape/traits.js";
import { findLasts } from "../terms/characters.js";
import type { Measures, Property } from "../terms/measure.js";
import { children, reference, type Term } from "../terms/terms.js";

const [CR, LF] = [charsOf("\r"), charsOf("\n")];
const INDENT = charsOf(" \t");
const LINE_ENDERS = charsOf("\r\n\0");
const OCTETS: CharSet = [[0, 0xff]];

/** What comes after the CRLFs that a term spells out. */
interface Crlfs {
  /** A blank has to: the line goes on. */
  readonly folds: boolean;
  /** Other text can: a new line begins. */
  readonly breaks: boolean;
  /** The term can end there. */
  readonly ends: boolean;
}

const NO_CRLFS: Crlfs = { folds: false, breaks: false, ends: false };

/**
 * The line ends that a field may hold, or undefined if it may hold whatever its rule matches. `plain` is the field's term
 * in the grammar's own rules, and `tagged` is that term where it stands among the tagged productions.
 */
export type LineEndsOf = (plain: Term, tagged: Term) => LineEnds | undefined;

/** Undefined unless the grammar's lines end in CRLF. */
export function findLineEnds(traits: Traits, productions: Measures): LineEndsOf | undefined {
  const { alphabet, measures, singles } = traits;
  const crlfsOf = findCrlfs(traits);
  if (!endsLinesInCrlf(traits, crlfsOf)) return undefined;

  const isOctet = (term: Term): boolean => isWithin(OCTETS, measures.oneOf(term) ?? []);
  const countsOctets = measures.anywhere((term) => {
    if (term.kind !== "repeat") return false;
    return term.times === undefined ? term.min === term.max && isOctet(term.item) : !!measures.oneOf(term.item);
  });
  const hasRawRun = measures.anywhere(
    (term) => term.kind === "repeat" && term.max > 1 && [CR, LF].every((set) => isWithin(set, singles(term.item))),
  );
  const spellsLf = measures.anywhere((term) => term.kind === "literal" && term.chars.some((set) => isOnly(set, LF)));
  const isMidLine = findMidLine(productions);

  return (plain, tagged) => {
    if (!overlaps(alphabet(plain), LINE_ENDERS) || isOctet(plain) || countsOctets(plain)) return undefined;
    const { folds, breaks, ends } = crlfsOf(plain);
    // A quoted CSV field names the line ends that it holds, and a body begins a line. But what is folded is one line.
    const holdsLines = isBlank(traits, plain) || (hasRawRun(plain) && (spellsLf(plain) || !isMidLine(tagged)));
    if (holdsLines && !folds) return undefined;
    return breaks || ends ? "crlf" : "folds";
  };
}

const isOnly = (set: CharSet, char: CharSet): boolean => set.length > 0 && isWithin(set, char);

const isOne = ({ alphabet, measures }: Traits, term: Term, char: CharSet): boolean =>
  measures.shortest(term) === 1 && measures.longest(term) === 1 && isOnly(alphabet(term), char);

/** It spells CRLF somewhere, and nowhere offers LF in its place. */
function endsLinesInCrlf(traits: Traits, crlfsOf: Property<Crlfs>): boolean {
  const { grammar, measures } = traits;
  const isCrlf = (term: Term): boolean => crlfsOf(term).ends && measures.longest(term) === 2;
  const offersLf = measures.anywhere(
    (term) => term.kind === "choice" && term.items.some(isCrlf) && term.items.some((item) => isOne(traits, item, LF)),
  );
  const rules = grammar.rules.filter(({ name }) => !isCoreName(name)).map(({ id }) => reference(id));
  return rules.some((rule) => Object.values(crlfsOf(rule)).includes(true)) && !rules.some(offersLf);
}

function findCrlfs(traits: Traits): Property<Crlfs> {
  const { firsts, measures } = traits;
  const ofSequence = (items: readonly Term[], of: Property<Crlfs>): Crlfs => {
    let { folds, breaks, ends } = NO_CRLFS;
    for (const [index, item] of items.entries()) {
      const own = of(item);
      const isIndent = isWithin(firsts(item), INDENT);
      const isOptional = measures.shortest(item) === 0;
      const closesCrlf = index > 0 && isOne(traits, items[index - 1]!, CR) && isOne(traits, item, LF);
      folds ||= own.folds || (ends && isIndent && !isOptional);
      breaks ||= own.breaks || (ends && !isIndent);
      ends = own.ends || closesCrlf || (ends && isOptional);
    }
    return { folds, breaks, ends };
  };
  const evaluate = (term: Term, of: Property<Crlfs>): Crlfs => {
    if (term.kind === "sequence") return ofSequence(term.items, of);
    if (term.kind === "literal") {
      const chars = term.chars.some((set) => has(set, 0x0d)) ? term.chars : [];
      return ofSequence(
        chars.map((set) => ({ kind: "literal", chars: [set] })),
        () => NO_CRLFS,
      );
    }
    const parts = children(term).map(of);
    const any = (key: keyof Crlfs): boolean => parts.some((part) => part[key]);
    return { folds: any("folds"), breaks: any("breaks"), ends: any("ends") };
  };
  return measures.define(NO_CRLFS, evaluate, (a, b) => JSON.stringify(a) === JSON.stringify(b));
}

/** Gives the test for a term that can come after other text on its line. For a rule, any use in the grammar counts. */
function findMidLine(measures: Measures): (term: Term) => boolean {
  const lasts = findLasts(measures);
  const keyOf = (term: Term): Term | number => (term.kind === "reference" ? term.rule : term);
  const [atStart, midLine] = [new Set<Term | number>(), new Set<Term | number>()];
  const pending = measures.productions.map((_, id): [Term, boolean] => [reference(id), false]);
  const isMidAfter = (term: Term, wasMid: boolean): boolean =>
    !isWithin(lasts(term), LF) || (wasMid && measures.shortest(term) === 0);

  for (const [term, isMid] of pending) {
    const seen = isMid ? midLine : atStart;
    if (seen.has(keyOf(term))) continue;
    seen.add(keyOf(term));
    if (term.kind === "reference") pending.push([measures.productions[term.rule]!.body, isMid]);
    if (term.kind === "repeat" && term.max > 1) pending.push([term.item, isMidAfter(term.item, isMid)]);
    let isItemMid = isMid;
    for (const item of children(term)) {
      pending.push([item, isItemMid]);
      if (term.kind === "sequence") isItemMid = isMidAfter(item, isItemMid);
    }
  }
  return (term) => midLine.has(keyOf(term));
}
