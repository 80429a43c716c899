import { expect, test } from "vitest";
import { findRule } from "../../generator/grammar/select.js";
import { rfc } from "../add/support.js";
import { generateSource, runSource } from "../support/generated.js";
import { bodyOf, codes, load } from "./support.js";

function pattern(expr) {
  if (expr.kind === "literal") return expr.chars.map((set) => `[${String.fromCharCode(...set.flat())}]`).join("");
  if (expr.kind === "sequence") return expr.items.map(pattern).join("");
  return `(?:${pattern(expr.item)}){${expr.min},${expr.max === Infinity ? "" : expr.max}}`;
}

const strings = [""];
for (const text of strings) if (text.length < 6) strings.push(...[..."e, \t"].map((char) => text + char));

const FORMS = {
  recipient: /^e?([ \t]*,[ \t]*e?)*$/,
  sender: /^(e([ \t]*,[ \t]*e)*)?$/,
};

const BOUNDS = [
  ["#", 0, 9],
  ["1#", 1, 9],
  ["2#", 2, 9],
  ["#0", 0, 0],
  ["#1", 0, 1],
  ["#2", 0, 2],
  ["1#1", 1, 1],
  ["2#2", 2, 2],
];

test.each(Object.keys(FORMS))(
  "where blanks are implied, a %s's list may be folded beside its commas",
  async (lists) => {
    const isFolding = async (text: string) => {
      const { isS } = runSource(generateSource(await load(text, { lists }), { recognizers: ["s"] }));
      return ["1,\r\n 2", "1\r\n\t, 2", "1,\r\n2"].map((input) => isS(input));
    };
    const rules = "The ABNF is:\n\ns = 1#DIGIT";
    expect(await isFolding(rfc(10, `It has implied *LWS.  ${rules}`)["rfc10.txt"])).toEqual([true, true, false]);
    expect(await isFolding(rfc(10, rules)["rfc10.txt"])).toEqual([false, false, false]);
  },
);

test.each(Object.keys(FORMS))("a %s's list is the RFC's form with the counts honoured", async (lists) => {
  for (const [prefix, min, max] of BOUNDS) {
    const { body } = findRule(await load(`s = ${prefix}%s"e"`, { lists }), "s");
    const ours = new RegExp(`^${pattern(body)}$`);
    const isInBounds = (text) => text.split("e").length - 1 >= min && text.split("e").length - 1 <= max;
    expect(
      strings.filter((text) => ours.test(text) !== (FORMS[lists].test(text) && isInBounds(text))),
      prefix,
    ).toEqual([]);
  }
});

test("one marked node stands for the element, and its problems are told once", async () => {
  const grammar = await load("s = 1#gone");
  const marked = (expr) => (expr.listElement ? [expr] : (expr.items ?? (expr.item ? [expr.item] : [])).flatMap(marked));
  const elements = marked(findRule(grammar, "s").body);
  expect(elements).toHaveLength(2);
  expect(elements[0]).toBe(elements[1]);
  expect(codes(grammar, "s")).toEqual(["undefined-rule"]);
});

test.each([
  ["#e", '[ e *( OWS "," OWS e ) ]'],
  ["1#( e e )", '( e e ) *( OWS "," OWS ( e e ) )'],
  ["#e", '[ e ] *( OWS "," OWS [ e ] )'],
  ["1#e", '*( "," OWS ) e *( OWS "," [ OWS e ] )'],
  ['"*" / #e', '"*" / [ ( "," / e ) *( OWS "," [ OWS e ] ) ]'],
])("%s merges with %s", async (list, expansion) => {
  const merged = await load(`s = ${expansion}\ns = ${list}\ne = SP`);
  expect(codes(merged, "s")).toEqual([]);
  expect(bodyOf(merged, "s")).toBe(bodyOf(await load(`s = ${list}\ne = SP`), "s"));
});

test("a list does not merge with the expansion of another", async () => {
  const grammar = await load('s = 1#SP\ns = [ SP *( OWS "," OWS SP ) ]');
  expect(codes(grammar, "s")).toEqual(["conflicting-definitions"]);
});
