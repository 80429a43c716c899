/**
 * Finds the words that an error speaks in, and notes in the rules where each can start. In JSON they are the keywords
 * "false", "null" and "true", and the rules `number` and `string`.
 *
 * A keyword is a string that the grammar spells. A rule goes by its name if it reads as one thing: it holds a class, but
 * no recursion, no keyword of letters, no spelled blank, and no two such rules with something spelled between them. Any
 * other rule is opened, and the words within it count. What no word covers is told as characters.
 */
import { charsOf, has, intersection, isWithin, listCharacters, sizeOf } from "../../grammar/charset.js";
import type { CharSet, Expr } from "../../grammar/model.js";
import { reachable } from "../../support/cycles.js";
import { obtain } from "../../support/maps.js";
import { findFirsts } from "./characters.js";
import { type Measures, measure, type Property } from "./measure.js";
import {
  children,
  type LiteralTerm,
  mapChildren,
  type Production,
  referencesIn,
  sequence,
  type Term,
} from "./terms.js";

export interface Word {
  readonly kind: "keyword" | "caseless keyword" | "rule";
  readonly text: string;
  /** The characters that it can begin with. */
  readonly firsts: CharSet;
}

export interface Worded {
  readonly productions: readonly Production[];
  /** By start rule, the production that now stands for it. */
  readonly starts: readonly number[];
  readonly words: readonly Word[];
}

const WHITE_SPACE = charsOf(" \t\r\n");

/** A set of more characters is a class, as the ten digits are, and a smaller one a choice of signs. */
const MOST_SIGNS = 7;

const isWhiteSpace = (set: CharSet): boolean => isWithin(set, WHITE_SPACE);

export function annotateWords(plain: readonly Production[], starts: readonly number[]): Worded {
  const measures = measure(plain, starts);
  const goesByName = findNamedRules(measures);
  const firstsOf = findFirsts(measures);
  const words: Word[] = [];
  const markers = new Map<string, Term>();
  const markerOf = (word: Word): Term =>
    obtain(markers, `${word.kind} ${word.text} ${word.firsts}`, () => ({
      kind: "literal",
      chars: [],
      word: words.push(word) - 1,
    }));

  /** The words that a term is, or undefined if they lie within it. */
  const wordsOf = (term: Term): Word[] | undefined => {
    const set = measures.oneOf(term);
    // A single character is a word only where another word would hide it: "<" beside "<=".
    if (set)
      return sizeOf(set) > MOST_SIGNS
        ? []
        : signsOf(set).filter(({ firsts }) => begun.some((other) => has(other, firsts[0]![0])));
    if (term.kind === "literal") return [keywordOf(term) ?? []].flat();
    if (term.kind === "sequence" && term.isText) return [];
    if (term.kind === "repeat" && term.max > 1 && measures.oneOf(term.item)) return [];
    if (term.kind !== "reference" || !goesByName(term.rule)) return undefined;
    return [{ kind: "rule", text: plain[term.rule]!.rule.name, firsts: firstsOf(term) }];
  };
  const annotate = (term: Term): Term[] => {
    const own = wordsOf(term);
    if (own) return [...own.map(markerOf), term];
    if (term.kind === "sequence") return [{ ...term, items: term.items.flatMap(annotate) }];
    return [mapChildren(term, (child) => sequence(annotate(child)))];
  };

  // A start rule is always opened. If it also goes by its name within another, it takes a copy for that.
  const isOpened = (id: number): boolean => !goesByName(id) && !measures.oneOf(plain[id]!.body);
  const opened = reachable(starts, (id) => referencesIn(plain[id]!.body))
    .filter(isOpened)
    .reverse();
  const copied = starts.filter((id) => !isOpened(id));
  let begun: CharSet[] = [];
  for (const id of [...copied, ...opened]) annotate(plain[id]!.body);
  begun = words.map(({ firsts }) => firsts);

  const worded = (id: number): Production => ({ ...plain[id]!, body: sequence(annotate(plain[id]!.body)) });
  const productions = [...plain, ...copied.map(worded)];
  for (const id of opened) productions[id] = worded(id);
  return { productions, starts: starts.map((id) => (isOpened(id) ? id : plain.length + copied.indexOf(id))), words };
}

function signsOf(set: CharSet): Word[] {
  return listCharacters(intersection(set, [[0x21, 0x7e]])).map((text) => ({
    kind: "keyword",
    text,
    firsts: charsOf(text),
  }));
}

/** A string of printable ASCII, as the grammar spells it. */
function keywordOf(literal: LiteralTerm): Word | undefined {
  const { chars } = literal;
  const isPrintable = (set: CharSet): boolean =>
    set.length > 0 && set.every(([first, last]) => first === last && first >= 0x20 && first < 0x7f);
  if (chars.length < 2 || !chars.every(isPrintable) || chars.every(isWhiteSpace)) return undefined;
  const text = chars.map((set) => String.fromCharCode(set[0]![0])).join("");
  if (chars.every((set) => set.length === 1)) return { kind: "keyword", text, firsts: chars[0]! };
  // The sets do not tell which case the grammar wrote.
  const { source, start, end } = (literal as Expr).span;
  const written = source.text.slice(start, end).slice(-text.length - 1, -1);
  return { kind: "caseless keyword", text: written.toUpperCase() === text ? written : text, firsts: chars[0]! };
}

function findNamedRules(measures: Measures): (rule: number) => boolean {
  const holdsClass = measures.define(false, (term, of) => {
    const set = measures.oneOf(term);
    return set ? sizeOf(set) > MOST_SIGNS : children(term).some(of);
  });
  const isPart = (term: Term): boolean => term.kind === "reference" && holdsClass(term) && !measures.oneOf(term);
  const leavesOf = (term: Term): Term[] =>
    children(term).length && !measures.oneOf(term) ? children(term).flatMap(leavesOf) : [term];
  const isSpelled = (term: Term): boolean => !holdsClass(term) && measures.shortest(term) > 0;
  const joinsParts = (items: readonly Term[]): boolean => {
    const leaves = items.flatMap(leavesOf);
    return leaves.slice(leaves.findIndex(isPart) + 1, Math.max(0, leaves.findLastIndex(isPart))).some(isSpelled);
  };

  const isStructure: Property<boolean> = measures.define(false, (term, of) => {
    const set = measures.oneOf(term);
    if (set) return isWhiteSpace(set);
    if (term.kind === "literal")
      return /[A-Za-z].*[A-Za-z]| /.test(keywordOf(term)?.text ?? "") || term.chars.some(isWhiteSpace);
    if (term.kind === "sequence" && term.isText) return false;
    const recurses = children(term).some((part) => part.kind === "reference" && measures.cycleOf(part.rule));
    return recurses || children(term).some(of) || (term.kind === "sequence" && joinsParts(term.items));
  });
  return (rule) => {
    const use: Term = { kind: "reference", rule };
    return isPart(use) && !measures.cycleOf(rule) && !isStructure(use);
  };
}
