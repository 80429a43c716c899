import { expect, test } from "vitest";
import { formatDiagnostic, locate, printable } from "../../generator/grammar/syntax/report.js";

function spanOf(text: string, part: string, name = "g.abnf") {
  const start = text.indexOf(part);
  return { source: { name, text }, start, end: start + part.length };
}

const format = (span, more = {}) => formatDiagnostic({ severity: "error", code: "x", message: "bad", span, ...more });

test("shows the place, related places and the way out", () => {
  const text = "a = b\r\nc = 1*dd\r\n";
  const related = [{ message: "see", span: spanOf(text, "a") }];
  expect(format(spanOf(text, "dd"), { related, hint: "mend it" }).split("\n")).toEqual([
    "g.abnf:2:7: error: bad",
    "  2 | c = 1*dd",
    "    |       ^^",
    "g.abnf:1:1: note: see",
    "  1 | a = b",
    "    | ^",
    "  hint: mend it",
  ]);
  expect(format(undefined)).toBe("error: bad");
});

test("counts lines of any kind, and not the byte-order mark", () => {
  expect(locate(spanOf("\uFEFFab", "b"))).toEqual({ line: 1, column: 2 });
  expect(locate(spanOf("\n\r\n\rab", "b"))).toEqual({ line: 4, column: 2 });
});

test("the caret stays under its text after tabs and escapes, and stops at the line's end", () => {
  const [, line, carets] = format(spanOf("a\t=\u001B\tbc\n d", "bc\n d")).split("\n");
  expect(line).toBe("  1 | a       =\\u001B bc");
  expect(carets).toBe("    |                 ^^");
});

test("shows a window of a long line", () => {
  const [, line, carets] = format(spanOf(`${"a".repeat(5000)}X${"b".repeat(5000)}`, "X")).split("\n");
  expect(line).toMatch(/^ {2}1 \| …a{80}Xb{79}…$/);
  expect(carets.indexOf("^")).toBe(line.indexOf("X"));
});

test("no control or bidi character gets through", () => {
  const hostile = "\u001B\u009B\u202E\u2066\u2028\0\uD800";
  const shown = format(spanOf(`${hostile}x`, "x", hostile), { message: hostile, hint: hostile });
  expect(shown).toMatch(/^[ -~\n]+$/);
  expect(printable("é😀\n\u{E0001}")).toBe("é😀\\u000A\\u{E0001}");
});
