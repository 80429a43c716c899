/**
 * Whether two definitions say the same in other words: whatever their layout, parentheses, case of names, notation of
 * values and order of alternatives, and whether a `#` list is expanded or not. It compares text, not languages.
 */
import { type Definition, type Term, termsOf } from "../../grammar/syntax/tree.js";
import { readProse } from "./prose.js";

/** A term as a flat sequence of items, each in a canonical spelling. */
type Items = readonly string[];

type ListStyle = (element: Items, min: number, max: number) => Items;

const OWS = ["ows"];
const COMMA = ["'44,44'"];
const SEPARATOR = [...OWS, ...COMMA, ...OWS];
const unexpanded: ListStyle = (element, min, max) => [`${min}#${max}(${element.join(" ")})`];

/** How HTTP's documents print a list in their collected ABNF. */
const LIST_STYLES: readonly ListStyle[] = [
  unexpanded,
  // RFC 9110, 5.6.1.1
  (element, min, max) => {
    const elements = [...element, ...repeat(Math.max(min - 1, 0), max - 1, [...SEPARATOR, ...element])];
    return min === 0 ? option(elements) : elements;
  },
  // RFC 9110, 5.6.1.2
  (element) => [...option(element), ...repeat(0, Infinity, [...SEPARATOR, ...option(element)])],
  // RFC 7230, 7
  (element, min) => {
    const more = repeat(0, Infinity, [...OWS, ...COMMA, ...option([...OWS, ...element])]);
    if (min === 0) return option([...choice([COMMA, element]), ...more]);
    return [...repeat(0, Infinity, [...COMMA, ...OWS]), ...element, ...more];
  },
];

export const hasList = (definition: Definition): boolean => termsOf(definition.body).some((t) => t.kind === "list");

/** The canonical spelling of a definition, then that of each expansion of its lists. */
export function spellings(definition: Definition): string[] {
  if (definition.errors.length > 0) return [`error ${definition.abnf.replace(/\s+/g, " ")}`];
  const styles = hasList(definition) ? LIST_STYLES : [unexpanded];
  return styles.map((style) => canonical(definition, style).join(" "));
}

export function areEquivalent(a: Definition, b: Definition): boolean {
  const [first, second] = [spellings(a), spellings(b)];
  return first.includes(second[0]!) || second.includes(first[0]!);
}

function canonical(definition: Definition, listStyle: ListStyle): Items {
  const alternatives = (term: Term): Term[] => (term.kind === "choice" ? term.items.flatMap(alternatives) : [term]);
  const itemsOf = (term: Term): Items => {
    switch (term.kind) {
      case "literal":
        return term.chars.map((set) => `'${set}'`);
      case "name":
        return [term.name.toLowerCase()];
      case "prose": {
        const reference = readProse(term, definition);
        const text = `<${reference ? `${reference.name} ${reference.citation}` : term.text}>`;
        return [/%s"/i.test(text) ? text : text.toLowerCase()];
      }
      case "sequence":
        return term.items.flatMap(itemsOf);
      case "choice":
        return choice(alternatives(term).map(itemsOf));
      case "repeat":
        return repeat(term.min, term.max, itemsOf(term.item));
      case "list":
        return listStyle(itemsOf(term.item), term.min, term.max);
    }
  };
  return itemsOf(definition.body);
}

function choice(alternatives: readonly Items[]): Items {
  const sorted = alternatives.map((items) => items.join(" ")).sort();
  return [`(${sorted.join("/")})`];
}

function repeat(min: number, max: number, items: Items): Items {
  return min === 1 && max === 1 ? items : [`${min}*${max}(${items.join(" ")})`];
}

const option = (items: Items): Items => repeat(0, 1, items);
