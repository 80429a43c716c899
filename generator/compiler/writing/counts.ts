// For `<N times X>`, `format` writes N where it is left out, and checks it where it is given. That takes knowing which
// field is N and which is X. Where either is only part of a field, reading the text back still refuses a wrong count.

import type { Expr } from "../../grammar/model.js";
import type { FormatCount } from "../../runtime/format/table.js";
import { captureAt } from "../builders/model.js";
import { type Field, type Shapes, twoWayConverters, unconverted, type Variant } from "../shape/model.js";
import type { Decoding } from "../shape/values/model.js";
import type { Measures } from "../terms/measure.js";
import type { Term } from "../terms/terms.js";

/** The counts among the terms of one variant. */
export function findCounts(
  shapes: Shapes,
  measures: Measures,
  variant: Variant,
  terms: readonly Term[],
): FormatCount[] {
  const isAlone = (field: Field): boolean =>
    terms.filter((term) => captureAt(shapes, term)?.capture.field === field).length === 1;
  const textAt = (
    term: Term | undefined,
  ): { field: Field; inner: Term; decoding: Decoding | undefined } | undefined => {
    const { capture, inner } = (term && captureAt(shapes, term)) ?? {};
    const read = capture && !twoWayConverters(capture.shape).length ? unconverted(capture.shape) : undefined;
    const field = capture?.field;
    return read?.kind === "text" && field && !field.isArray && isAlone(field)
      ? { field, inner: inner!, decoding: read.decoding }
      : undefined;
  };

  /** The field that has one character, or one element, for each turn of a count. */
  const countedBy = (number: number, isOptional: boolean): Field[] =>
    terms.flatMap((term) => {
      const text = textAt(term);
      if (text?.inner.kind === "repeat" && text.inner.times === number && measures.oneOf(text.inner.item))
        return text.field;
      const list =
        term.kind === "repeat" && term.times === number ? captureAt(shapes, term.item)?.capture.field : undefined;
      return list && isAlone(list) && !isOptional ? list : [];
    });

  return terms.flatMap((term) =>
    (term.kind === "sequence" ? term.items : []).flatMap((item, index, items) => {
      const edge = item.kind === "literal" && item.numberEdge?.edge === "open" ? item.numberEdge : undefined;
      const count = edge && textAt(items[index + 1]);
      if (!edge || !count || (count.decoding && count.decoding.gives !== "number")) return [];
      const isOptional = variant.members.some(({ field, optional }) => field === count.field && optional);
      const width = measures.shortest(count.inner);
      return countedBy(edge.number, isOptional).map(({ key }) => ({
        key: count.field.key,
        of: key,
        radix: edge.radix,
        width,
        ...(count.decoding && { isNumber: true }),
      }));
    }),
  );
}

/** A field is checked on its own, where a count has no number to go by. */
export function withoutCounts(expr: Expr): Expr {
  if (expr.kind === "literal") return { kind: "literal", chars: expr.chars, span: expr.span };
  if (expr.kind === "reference") return expr;
  if (expr.kind !== "repeat") return { ...expr, items: expr.items.map(withoutCounts) };
  return { kind: "repeat", min: expr.min, max: expr.max, item: withoutCounts(expr.item), span: expr.span };
}
