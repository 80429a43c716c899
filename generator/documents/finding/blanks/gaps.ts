/**
 * Finds the places in a rule where blanks are implied. They stand between words, and beside the separators that part
 * words. A word is a token, a quoted string, a comment, a keyword, or a rule that starts or ends with one:
 *
 *     directive = "max-age" "=" 1*DIGIT     has a word, so blanks may stand on both sides of "="
 *     time      = 2DIGIT ":" 2DIGIT         has none, so it is one piece of text
 *     date      = day SP month              writes its own blanks, so none is implied
 */
import { textAt } from "../../../grammar/syntax/source.js";
import { type Definition, type LiteralTerm, type Term, termsOf } from "../../../grammar/syntax/tree.js";
import type { Convention } from "./convention.js";

export interface Gap {
  /** A string, a name or prose. */
  readonly term: Term;
  readonly side: "before" | "after";
}

type Side = Gap["side"];

const WORD_RULE = /^(token|atom|quoted-string|comment)$/i;
const BLANK_RULE = /^(SP|SPACE|HT|HTAB|WSP|LWS|LWSP-char|linear-white-space)$/i;
const KEYWORD = /^[a-z][\w-]*[a-z\d*]$/i;
const DENIES_BLANKS = /;.*\bno (LWS|(linear )?white ?space)/i;

/** Where a separator has its gaps. There is none inside `<…>`, which holds a URI. */
const SEPARATOR_SIDES: readonly (readonly [RegExp, readonly Side[]])[] = [
  [/^[,;:=/@]$/, ["before", "after"]],
  [/^[([{]$/, ["after"]],
  [/^[)\]}]$/, ["before"]],
];

/** How far a chain of rules is followed to see whether it starts or ends with a word. */
const DEEPEST_CHAIN = 20;

export function createGapFinder(definitions: readonly Definition[], { kind, exceptions }: Convention) {
  const bodies = new Map(definitions.toReversed().map(({ name, body }) => [name.toLowerCase(), body]));
  const known = { before: new Map<string, boolean>(), after: new Map<string, boolean>() };
  let depth = 0;

  /** Whether a word can be the first thing in it, or the last. */
  function hasWordAt(side: Side, term: Term): boolean {
    switch (term.kind) {
      case "literal":
        return KEYWORD.test(textOf(term)) || (side === "before" && isFieldName(term));
      case "prose":
        return false;
      case "name":
        return WORD_RULE.test(term.name) || ruleHasWordAt(side, term.name.toLowerCase());
      case "repeat":
      case "list":
        return hasWordAt(side, term.item);
      case "choice":
        return term.items.some((item) => hasWordAt(side, item));
      case "sequence": {
        const items = side === "before" ? term.items : term.items.toReversed();
        const outer = items.slice(0, items.findIndex((item) => !isOptional(item)) + 1 || undefined);
        return isBracketed(term.items) || outer.some((item) => hasWordAt(side, item));
      }
    }
  }

  function ruleHasWordAt(side: Side, name: string): boolean {
    const body = bodies.get(name);
    if (body && !known[side].has(name) && depth < DEEPEST_CHAIN) {
      known[side].set(name, false);
      depth++;
      known[side].set(name, hasWordAt(side, body));
      depth--;
    }
    return known[side].get(name) ?? false;
  }

  const isWord = (term: Term) => isLeaf(term) && (hasWordAt("before", term) || hasWordAt("after", term));

  /** As in "white space MUST NOT be used between the type and subtype". */
  const isExcepted = (left: Term | undefined, right: Term | undefined) =>
    left?.kind === "name" &&
    right?.kind === "name" &&
    left.name !== right.name &&
    exceptions.some((words) => words.has(left.name.toLowerCase()) && words.has(right.name.toLowerCase()));

  function besideSeparators(term: Term): Gap[] {
    if (term.kind !== "sequence") return [];
    return term.items.flatMap((item, index): Gap[] => {
      if (item.kind !== "literal" || isExcepted(term.items[index - 1], term.items[index + 1])) return [];
      if (isFieldName(item)) return [{ term: item, side: "after" }];
      const text = kind === "mail" ? textOf(item).replace(".", ",") : textOf(item);
      const sides = SEPARATOR_SIDES.find(([separator]) => separator.test(text))?.[1] ?? [];
      return sides.map((side) => ({ term: item, side }));
    });
  }

  /** The gaps before each word that can follow another. In mail, any rule beside a word counts as one. */
  function betweenWords(term: Term): Gap[] {
    const isEdge = (side: Side, one: Term) => hasWordAt(side, one) || (kind === "mail" && usesRule(one));
    const gapsBefore = (one: Term) =>
      firstLeaves(one).flatMap((leaf): Gap[] => (isEdge("before", leaf) ? [{ term: leaf, side: "before" }] : []));
    if (term.kind === "repeat") return term.max > 1 && hasWordAt("after", term.item) ? gapsBefore(term.item) : [];
    if (term.kind !== "sequence") return [];
    let followsWord = false;
    return term.items.flatMap((item) => {
      const gaps = followsWord ? gapsBefore(item) : [];
      followsWord = isEdge("after", item) || (followsWord && isOptional(item));
      return gaps;
    });
  }

  function gapsIn(term: Term): Gap[] {
    if (term.kind === "choice") return term.items.flatMap(gapsIn);
    if (term.kind === "list") return gapsIn(term.item);
    const terms = termsOf(term);
    if (!terms.some(isWord) || terms.some(isBlank)) return [];
    // In a message's outline the elements are whole lines, not words.
    const isOutline = kind === "http" && terms.some(isLineEnd);
    return [...terms.flatMap(besideSeparators), ...(isOutline ? [] : terms.flatMap(betweenWords))];
  }

  return ({ name, body, abnf }: Definition): Gap[] =>
    WORD_RULE.test(name) || BLANK_RULE.test(name) || DENIES_BLANKS.test(abnf) ? [] : gapsIn(body);
}

/** A string's characters, in upper case where it has both. "" for a range of values. */
function textOf({ chars }: LiteralTerm): string {
  const isString = chars.every((ranges) => ranges.every(([first, last]) => first === last));
  return isString ? chars.map((ranges) => String.fromCodePoint(ranges[0]![0])).join("") : "";
}

const isLeaf = (term: Term) => !("item" in term || "items" in term);

const isOptional = (term: Term) => "min" in term && term.min === 0;

const isLineEnd = (term: Term) => term.kind === "name" && term.name === "CRLF";

const usesRule = (term: Term) => termsOf(term).some((one) => one.kind === "name" && !isLineEnd(one));

/** As in `"Set-Cookie:"`. A URI's scheme, `"http:"`, has no capital. */
const isFieldName = ({ span }: Term) => /^"[A-Z][\w-]*[a-z\d]:"$/.test(textAt(span));

const isBlank = (term: Term) =>
  term.kind === "name" ? BLANK_RULE.test(term.name) : term.kind === "literal" && textOf(term) === " ";

function isBracketed(items: readonly Term[]): boolean {
  const ends = [items[0], items.at(-1)].map((item) => (item?.kind === "literal" ? textOf(item) : ""));
  return ["()", "<>", "[]", "{}"].includes(ends.join(""));
}

function firstLeaves(term: Term): Term[] {
  if ("item" in term) return firstLeaves(term.item);
  if (!("items" in term)) return [term];
  return term.kind === "choice" ? term.items.flatMap(firstLeaves) : firstLeaves(term.items[0]!);
}
