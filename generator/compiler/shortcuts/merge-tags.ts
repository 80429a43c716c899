import { numberOf, obtain } from "../../support/maps.js";
import { type Capture, CLOSE, type Shapes } from "../shape/model.js";
import { children, mapChildren, type Term } from "../terms/terms.js";

/** Gives one tag to captures that do the same thing, so that automata can merge the places that have them. */
export function mergeTags(shapes: Shapes): Shapes {
  const ids = new Map<unknown, number>();

  const captures: Capture[] = [];
  const byEffect = new Map<string, number>();
  const tags = shapes.captures.map((capture, tag) => {
    const { field, shape, decides } = capture;
    const effect = [
      tag === CLOSE,
      field?.slot,
      field?.isArray,
      numberOf(ids, shape.kind === "label" ? shape.label : shape),
      numberOf(ids, decides),
    ].join();
    return obtain(byEffect, effect, () => captures.push(capture) - 1);
  });
  const retag = (term: Term): Term => {
    if (term.kind === "tag") return { kind: "tag", tag: tags[term.tag]! };
    const parts = children(term).map(retag);
    const isSame = parts.every((part, index) => part === children(term)[index]);
    return isSame ? term : { ...term, ...mapChildren(term, () => parts.shift()!) };
  };
  return {
    ...shapes,
    captures,
    results: shapes.results.map((result) => ({ ...result, capture: tags[result.capture]! })),
    productions: shapes.productions.map(({ rule, body }) => ({ rule, body: body === rule.body ? body : retag(body) })),
  };
}
