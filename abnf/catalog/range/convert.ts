export interface Span {
  first: number;
  last?: number | undefined;
}

/** RFC 9110, 14.1.1. */
function forwards(span: Span): Span {
  if (span.last !== undefined && span.last < span.first) throw new RangeError("the range ends before it starts");
  return span;
}

export const intRange = {
  decode: (span: Span): Span => forwards(span),
  encode: (span: Span): Span => forwards(span),
};
