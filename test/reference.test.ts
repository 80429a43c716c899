import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadGrammar } from "../generator/documents/load.js";
import { dataRecords, dataSource, hasData } from "./support/data.js";
import { grammarOf } from "./support/generated.js";
import { grammarCases } from "./support/random-grammar.js";
import { firstAsWritten, referenceMatches, referenceOffset, referenceParse } from "./support/reference.js";

/** A derivation as `s(a(x)y)`: each rule's name around its text. */
function show(grammar, input, { rule, start, end, children }) {
  let text = "";
  let at = start;
  for (const child of children) {
    text += input.slice(at, child.start) + show(grammar, input, child);
    at = child.end;
  }
  return `${grammar.rules[rule].name}(${text}${input.slice(at, end)})`;
}

/** Every reading from `at`, in order of preference. It needs a grammar without left recursion. */
function* backtrack(grammar, expr, input, at, done = 0) {
  function* andRest(item, mayBeEmpty) {
    for (const head of backtrack(grammar, item, input, at)) {
      if (head.end === at && !mayBeEmpty) continue;
      for (const tail of backtrack(grammar, expr, input, head.end, done + 1)) {
        yield { end: tail.end, nodes: [...head.nodes, ...tail.nodes] };
      }
    }
  }
  if (expr.kind === "literal") {
    const rest = [...input.slice(at)].slice(0, expr.chars.length);
    const fits = (set, i) => set.some(([a, b]) => a <= rest[i]?.codePointAt(0) && rest[i].codePointAt(0) <= b);
    if (expr.chars.every(fits)) yield { end: at + rest.join("").length, nodes: [] };
  } else if (expr.kind === "sequence") {
    yield* done < expr.items.length ? andRest(expr.items[done], true) : [{ end: at, nodes: [] }];
  } else if (expr.kind === "choice") {
    for (const item of expr.items) yield* backtrack(grammar, item, input, at);
  } else if (expr.kind === "repeat") {
    if (done < expr.max) yield* andRest(expr.item, done < expr.min);
    if (done >= expr.min) yield { end: at, nodes: [] };
  } else {
    for (const { end, nodes } of backtrack(grammar, grammar.rules[expr.rule].body, input, at)) {
      yield { end, nodes: [{ rule: expr.rule, start: at, end, children: nodes }] };
    }
  }
}

describe("the first derivation, by order alone,", () => {
  test.each([
    ["the earlier alternative wins", 's = a / b\na = "x"\nb = "x"', "x", "s(a(x))"],
    ["an earlier alternative beats a longer one", 's = a *"x"\na = "x" / "xx"', "xx", "s(a(x)x)"],
    ["one more repeat beats stopping", 's = a a\na = *"x"', "xx", "s(a(xx)a())"],
    ["a repeat gives back", 's = a "x"\na = *"x"', "xxx", "s(a(xx)x)"],
    ["an option never matches empty", 's = [a] "y"\na = *"x"', "y", "s(y)"],
    ["repeats up to the minimum may be empty", 's = 2*a\na = "" / "x"', "x", "s(a()a()a(x))"],
    ["left recursion decides from the outside in", 's = s "aa" / s "a" / ""', "aaa", "s(s(s()a)aa)"],
    ["an ambiguous sum leans left", 's = s "+" s / "n"', "n+n+n", "s(s(s(n)+s(n))+s(n))"],
    ["or right, with the leaf first", 's = "n" / s "+" s', "n+n+n", "s(s(n)+s(s(n)+s(n)))"],
    ["a rule never contains itself over the same span", 's = a / "x"\na = s / b\nb = "x"', "x", "s(a(b(x)))"],
    ["nor over an empty span", 's = s s / a\na = ""', "", "s(a())"],
    ["but may over an empty part of its span", 's = s s / s "x" / ""', "x", "s(s()x)"],
    ["positions are string indexes", "s = a a\na = %x80-10FFFF", "😀\ud83d", "s(a(😀)a(\ud83d))"],
  ])("%s", async (_, abnf, input, expected) => {
    const grammar = await grammarOf(abnf);
    expect(show(grammar, input, firstAsWritten(grammar, "s", input))).toBe(expected);
  });

  test.each(["none", "brackets"])("is what a backtracker finds first, with recursion: %s", async (recursion) => {
    const property = fc.asyncProperty(grammarCases(recursion), async ({ abnf, inputs }) => {
      const grammar = await grammarOf(abnf);
      for (const input of inputs.filter(({ length }) => length <= 4)) {
        let expected: unknown;
        for (const { end, nodes } of backtrack(grammar, { kind: "reference", rule: 0 }, input, 0)) {
          if (end < input.length) continue;
          expected = nodes[0];
          break;
        }
        expect(firstAsWritten(grammar, 0, input)).toEqual(expected);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test.each([
  ['s = "abc"', "abx", 2],
  ['s = "abc"', "ab", 2],
  ['s = "abc"', "abcd", 3],
  ['s = "(" *s ")"', "(()x", 3],
  ['s = s "a" / "b"', "baab", 3],
  ['s = "ab" dead / "a"\ndead = "c" dead', "abc", 1],
  ['s = "a" s', "aa", 0],
  ['s = 1000000"a"', "aab", 2],
  ['s = %x1F600 "a"', "😀b", 2],
  ["s = %x1F600", "😁", 0],
  ["s = %x1F600", "\ud83d", 0],
])("the offset for %j on %j is %i", async (abnf, input, offset) => {
  expect(referenceOffset(await grammarOf(abnf), "s", input)).toBe(offset);
});

test("with any recursion, just what matches has a derivation, and all of it is viable", async () => {
  const verdicts = [];
  const property = fc.asyncProperty(grammarCases("any"), async ({ abnf, inputs }) => {
    const grammar = await grammarOf(abnf);
    for (const input of inputs) {
      const matches = referenceMatches(grammar, 0, input);
      verdicts.push(matches);
      expect(referenceParse(grammar, 0, input) !== undefined).toBe(matches);
      if (matches) expect(referenceOffset(grammar, 0, input)).toBe(input.length);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
  // Random cases are of use only while both verdicts are common.
  expect(Math.abs(verdicts.filter(Boolean).length / verdicts.length - 0.5)).toBeLessThan(0.25);
});

describe.skipIf(!hasData)("public suites", () => {
  test.each([
    ["json", "hildjj+node-abnf/json.abnf", "unescaped =/ %x10000-10FFFF"],
    ["toml", "toml-lang+toml/toml.abnf"],
    ["jsonpath", "ietf-wg-jsonpath+draft-ietf-jsonpath-base/jsonpath-collected.abnf"],
    ["odata", "oasis-tcs+odata-abnf/odata-abnf-construction-rules.txt"],
    ["email", "martinthomson+abnf2regex/rfc5322.abnf"],
  ])("every tenth case of %s gets its verdict", async (suite, file, patch) => {
    const patches = patch ? [{ name: "patch.abnf", text: patch }] : [];
    const grammar = await loadGrammar({ grammar: dataSource(`grammars/${file}`), patches });
    const cases = dataRecords(`suites/${suite}.jsonl`).filter((_, index) => index % 10 === 0);
    for (const { name, rule, input, matches } of cases) {
      expect(referenceMatches(grammar, rule, input), name).toBe(matches);
      expect(firstAsWritten(grammar, rule, input) !== undefined, name).toBe(matches);
    }
  });
});
