import { numberOf, obtain } from "../support/maps.js";
import { mapChildren, type Term } from "../terms/terms.js";
import { type Capture, CLOSE, type Shapes } from "./model.js";

/** Gives one tag to captures that do the same thing, so that automata can merge the places that have them. */
export function mergeTags(shapes: Shapes): Shapes {
  const ids = new Map<unknown, number>();

  const captures: Capture[] = [];
  const byEffect = new Map<string, number>();
  const tags = shapes.captures.map((capture, tag) => {
    const { field, shape, closesWithParent, decides } = capture;
    const effect = [
      tag === CLOSE,
      field?.slot,
      field?.isArray,
      closesWithParent,
      numberOf(ids, shape.kind === "label" ? shape.label : shape),
      numberOf(ids, decides),
    ].join();
    return obtain(byEffect, effect, () => captures.push(capture) - 1);
  });
  const retag = (term: Term): Term =>
    term.kind === "tag" ? { kind: "tag", tag: tags[term.tag]! } : mapChildren(term, retag);
  return {
    objects: shapes.objects,
    captures,
    results: shapes.results.map((result) => ({ ...result, capture: tags[result.capture]! })),
    productions: shapes.productions.map(({ rule, body }) => ({ rule, body: body === rule.body ? body : retag(body) })),
  };
}
