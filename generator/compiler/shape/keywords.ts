// Where a rule stands after several keywords, the keyword says what it means and so names the field:
//
//   [ "MUST" SP oids ] [ "MAY" SP oids ]        must and may, not oids and oids_2
//
// A keyword before two of them, as in `"OR" SP key SP key`, says no more of the first than of the second, and names neither.

import { append } from "../../support/maps.js";
import { type Element, type Elements, isValue, type RuleContext, type ValueElement, varies } from "./elements.js";
import { nameKey } from "./lists.js";
import { keywordKey } from "./names.js";

/** A value, and the key that the keyword before it would give it. */
interface Place {
  readonly value: ValueElement;
  key: string | undefined;
}

export function nameByKeywords(context: RuleContext, elements: Elements): Elements {
  const places = new Map<string, Place[]>();
  const visit = (sequence: Elements): void => {
    let key: string | undefined;
    let last: Place | undefined;
    for (const element of sequence) {
      const place = isValue(element) ? { value: element, key } : undefined;
      if (place && !key && last?.value.name === place.value.name) last.key = undefined;
      if (place) append(places, nameKey(place.value.name), place);
      if (varies(element)) last = place;
      if (element.kind === "repeat") visit(element.elements);
      key = varies(element) ? undefined : (keywordKey(context.spelling(element.expr) ?? "") ?? key);
    }
  };
  visit(elements);

  const keys = new Map<Element, string>();
  for (const uses of [...places.values()].filter((uses) => uses.length > 1)) {
    for (const { value, key } of uses) if (key && key.length > 1) keys.set(value, key);
  }
  const rename = (element: Element): Element => {
    if (element.kind === "repeat") return { ...element, elements: element.elements.map(rename) };
    return isValue(element) && keys.has(element) ? { ...element, name: keys.get(element)! } : element;
  };
  return keys.size ? elements.map(rename) : elements;
}
