// Readers on input where each match has to look far past its end.

import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { BudgetError, budget } from "../../generator/runtime/budget.js";
import { GeneralMatcher } from "../../generator/runtime/general/matcher.js";
import { TableMatcher } from "../../generator/runtime/table/matcher.js";
import { ENGINES, parsersOn, runs, SEED } from "../support/engines.js";
import { thrown } from "../support/generated.js";
import { drain } from "../support/streams.js";

const BOTH = { with: ["prefix", "stream"] };
const RUN = 't = "a" [ *"a" "b" ]';

const chunksOf = (text: string, size: number) =>
  Array.from({ length: Math.ceil(text.length / size) }, (_, index) => text.slice(index * size, (index + 1) * size));

afterEach(() => vi.restoreAllMocks());

/** How many characters the matchers take while some work runs. */
function charactersFed(work: () => void): number {
  const spies = [TableMatcher, GeneralMatcher].map(({ prototype }) => vi.spyOn(prototype, "feed"));
  work();
  const counts = spies.flatMap(({ mock }) => mock.calls.map(([, from], index) => mock.results[index].value - from));
  vi.restoreAllMocks();
  return counts.reduce((sum, count) => sum + count, 0);
}

/** What a reader must give, from prefixes, which remember nothing between calls. */
function byPrefixes({ parse, parsePrefix }, text: string) {
  const found = [];
  for (let at = 0; at < text.length; ) {
    const prefix = parsePrefix(text, at);
    if (!prefix) return [...found, at + thrown(() => parse(text.slice(at))).offset];
    found.push(prefix.value);
    at = prefix.end;
  }
  return found;
}

describe.each(ENGINES)("on $name", (engine) => {
  const { fromText } = parsersOn(engine);

  test.each([
    ["a run", RUN, "a", {}],
    ["a run in three phases", 't = "a" [ *( 3"a" ) "b" ]', "a", {}],
    ["left recursion", 't = "a" [ u "b" ]\nu = v "a" / "a"\nv = u', "a", {}],
    ["surrogate pairs", 't = "a" / %x1F600 [ *( "a" / %x1F600 ) "b" ]', "a😀", {}],
    ["folded lines", RUN, "a\r\n ", { unfold: true }],
  ])("%s is not read to its end for each match", async (_, abnf, unit, settings) => {
    const { createReader } = await fromText(abnf, { ...BOTH, ...settings });
    const text = unit.repeat(1000 / unit.length);
    for (const size of [text.length, 3]) {
      const fed = charactersFed(() =>
        expect(drain(createReader(), chunksOf(text, size)).at(-1)).not.toBeTypeOf("number"),
      );
      // Reading to the end each time would take 125 to 500 for each character.
      expect(fed / text.length).toSatisfy((each) => each >= 1 && each < 40);
    }
  });

  test.each([
    ['t = "a" [ *( 3"a" ) "b" ] / "b" / "c" *"a" "b"', ["a", "b", "c"], {}],
    ['t = "a" / "b" / "(" / ")" / ( "a" g / "b" "(" g ) "b"\ng = "(" *( "a" / g ) ")"', ["a", "b", "(", ")", "a("], {}],
    ['t = "a" [ g "b" ] / "b" [ g "a" ]\ng = *"a" [ "(" g ")" ]', ["a", "b", "(", ")"], {}],
    ['t = DIGIT / "a" / ":" / n ":" <n times OCTET> ":"\nn = 1*DIGIT', ["0", "4", "a", ":", "40:"], {}],
    ['t = "a" [ g "b" ] / "b" / "(" / ")"\ng = "(" *( "a" / g ) ")"', ["a", "a(", "(", ")", ")b"], {}],
    ['t = "a" [ 40*50"a" "b" ] / "b"', ["a", "b"], {}],
    ['t = "a" / %x1F600 / LF / "a" *( "a" / %x1F600 ) LF', ["a", "😀", "\n", "\n ", "a\n "], { unfold: true }],
  ])("stopping early changes no value and no error of %j", async (abnf, units, settings) => {
    const parser = await fromText(abnf, { ...BOTH, ...settings });
    const run = fc.tuple(fc.constantFrom(...units), fc.constantFrom(1, 1, 1, 2, 31, 44, 70));
    const texts = fc.array(run, { maxLength: 6 }).map((all) => all.map(([unit, times]) => unit.repeat(times)).join(""));
    const property = fc.property(texts, fc.constantFrom(1, 7, 1000), (text, size) => {
      expect(drain(parser.createReader(), chunksOf(`a${text}`, size))).toEqual(byPrefixes(parser, `a${text}`));
    });
    fc.assert(property, { seed: SEED, numRuns: runs(15) });
  });

  test.each([
    ["what is open", 't = "x" / 2*3"x" g "b" / "x" g "c"\ng = "(" *( "a" / g ) ")"', `xxx(${"a".repeat(99)})c`],
    ["a count", 't = DIGIT / n ":" <n times OCTET> ";"\nn = 1*DIGIT', `9970:${"a".repeat(70)};`],
  ])("a scan goes on where it differs from an earlier one only in %s", async (_, abnf, text) => {
    const found = drain((await fromText(abnf, BOTH)).createReader(), [text]);
    expect(found.map((value) => value.text ?? value)).toEqual([text[0], text[1], text.slice(2)]);
  });

  test("a fold is no line end where a scan stops within it, and no match where the input ends with it", async () => {
    const { createReader } = await fromText('t = "a" / 1*"a" LF / "b"', { ...BOTH, unfold: true });
    expect(drain(createReader(), [`${"a".repeat(31)}\n ${"a".repeat(40)}`])).toEqual([..."a".repeat(71)]);
    expect(drain(createReader(), ["b", "\n "])).toEqual(["b"]);
  });

  test("an error is where the input stops matching, though an earlier match looked there", async () => {
    const { createReader } = await fromText('t = "c" / *"c" 1*"a" "b"', BOTH);
    expect(drain(createReader(), [`cc${"a".repeat(200)}!`])).toEqual(["c", "c", 202]);
  });

  test("what was learned of the input goes with the rest", async () => {
    const reader = (await fromText(RUN, BOTH)).createReader();
    reader.push(`${"a".repeat(200)}!`);
    expect([reader.read(), reader.read(), reader.rest().length]).toEqual(["a", "a", 199]);
    reader.push(`${"a".repeat(200)}b`);
    expect(reader.read()).toHaveLength(201);
  });

  // The general engine has no one stack to leave brackets out of.
  test.skipIf(engine.engine).each(["x(", "x(()", "x(((())"])("%s, never closed, is not read again", async (unit) => {
    const parser = await fromText('t = "x" [ g ] / "(" / ")"\ng = "(" *( "x" / g ) ")"', BOTH);
    const text = unit.repeat(1400 / unit.length);
    const fed = charactersFed(() => expect(drain(parser.createReader(), [text])).toHaveLength(text.length));
    expect(fed / text.length).toBeLessThan(40);
  });

  test("a scan goes on where it differs from earlier ones only in the brackets that it will close", async () => {
    const { createReader } = await fromText('t = "x" [ g "b" ] / "("\ng = "(" *( "x" / g ) ")"', BOTH);
    const last = `x(${"x".repeat(99)})b`;
    expect(drain(createReader(), [`x(x(x(${last}`]).map((value) => value.text ?? value)).toEqual([..."x(x(x(", last]);
  });

  test("scans that never meet end at the budget, and the input can still be had", async () => {
    const reader = (await fromText('t = "(" / g\ng = "(" *g ")"', BOTH)).createReader();
    Object.assign(budget, { steps: 6_000_000, stepsPerCharacter: 0 });
    let count = 0;
    reader.push(`${"(".repeat(4000)}!`);
    const error = thrown(() => {
      while (reader.read()) count++;
    });
    expect([error instanceof BudgetError, count > 100, count + reader.rest().length]).toEqual([true, true, 4001]);
  });
});
