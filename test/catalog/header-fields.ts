// What the tests of HTTP's header fields share: seeded text, hostile values, and a tally of disagreements.

import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect } from "vitest";

export const pick = fc.constantFrom;
export const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
export const textOf = (units: string[], minLength = 0) => fc.string({ unit: pick(...units), minLength, maxLength: 6 });
export const token = textOf([..."ab9+.-'"], 1);
export const hostile = textOf([...'aZ "\\;=,/<>%41'.repeat(6), "\t", "\r\n", "\n", "\0", "é", "€", "😀"]);
export const isAscii = (text: string) => /^[\t -~]*$/.test(text);

export const mapOf = (key, value) =>
  fc.array(fc.tuple(fc.oneof(key, pick("__proto__")), value), { maxLength: 3 }).map((all) => new Map(all));

export const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
export const listOf = (item, separator = "", minLength = 0) =>
  fc.array(item, { minLength, maxLength: 3 }).map((texts) => texts.join(separator));

/** A third of these texts have one character taken out or put in. */
export const damaged = (texts) =>
  fc
    .tuple(texts, fc.noBias(fc.nat(999)), pick(...'"\\;,= *x', "", "", "", ""), pick(true, false, false))
    .map(([text, place, mark, isDamaged]) => {
      const at = place % (text.length + 1);
      return isDamaged ? text.slice(0, at) + mark + text.slice(mark ? at : at + 1) : text;
    });

// RFC 9110, 5.6, to tell a field that breaks its RFC's ABNF without asking the parser under test.
export const TOKEN = "[\\w!#$%&'*+.^`|~-]+";
export const VALUE = `(?:${TOKEN}|"(?:[^"\\\\]|\\\\.)*")`;
export const OWS = "[ \\t]*";
export const list = (item: string) => `(?:${item})?(?:${OWS},${OWS}(?:${item})?)*`;
export const fieldOf = (pattern: string) => new RegExp(`^${OWS}${pattern}${OWS}$`, "i");

/** Each value comes back from the strict module as it was, or is refused if no sender may write it. */
export function expectRoundTrips(modules, name: string, values, isSendable: (value) => boolean) {
  const format = modules.lenient[`format${name}`];
  const all = fc.sample(values, { seed: 1, numRuns: 300 });
  for (const value of all) {
    if (isSendable(value)) expect(modules.strict[`parse${name}`](format(value))).toEqual(value);
    else expect(() => format(value)).toThrow(modules.lenient.FormatError);
  }
  expect(all.filter(isSendable).length).toBeGreaterThan(30);
}

/**
 * Compares two parsers, of which either may throw, on 1,500 inputs. A disagreement must be of one of the `kinds`, which
 * are named after what settles them. Each kind must occur, and a good part of the inputs must give both the same value.
 */
export function expectAgreement(
  inputs,
  parse,
  parseByLibrary,
  kinds: Record<string, (input, ours, theirs) => unknown>,
) {
  const seen = new Set<string>();
  let same = 0;
  for (const input of fc.sample(inputs, { seed: 1, numRuns: 1500 })) {
    const [ours, theirs] = [parse, parseByLibrary].map((one) => outcomeOf(one, input));
    if (isDeepStrictEqual(ours, theirs)) {
      if (ours) same++;
      continue;
    }
    const kind = Object.keys(kinds).find((name) => kinds[name](input, ours, theirs));
    if (kind) seen.add(kind);
    else expect(ours, input).toStrictEqual(theirs);
  }
  expect([...seen].sort()).toEqual(Object.keys(kinds).sort());
  expect(same).toBeGreaterThan(300);
}

function outcomeOf(parse, input) {
  try {
    return structuredClone(parse(input));
  } catch {
    return undefined;
  }
}
