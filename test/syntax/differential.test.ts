import { readdirSync } from "node:fs";
import apg from "apg-js";
import { describe, expect, test } from "vitest";
import { wholeFile } from "../../generator/grammar/syntax/excerpt.js";
import { readAbnf } from "../../generator/grammar/syntax/reader.js";
import { termsOf } from "../../generator/grammar/syntax/tree.js";
import { show } from "../grammar/show.js";
import { dataPath, dataSource, hasData } from "../support/data.js";

const { ALT, CAT, REP, RNM, TRG, TBS, TLS } = apg.apgLib.ids;

/** One of apg-js's opcodes as one of our terms. */
function termOf(rules, opcodes, index) {
  const op = opcodes[index];
  const items = () => op.children.map((child) => termOf(rules, opcodes, child));
  const cases = (code) => (op.type === TLS && code >= 0x61 && code <= 0x7a ? [code - 0x20, code] : [code]);
  if (op.type === ALT) return { kind: "choice", items: items() };
  if (op.type === CAT) return { kind: "sequence", items: items() };
  if (op.type === REP) return { kind: "repeat", min: op.min, max: op.max, item: termOf(rules, opcodes, index + 1) };
  if (op.type === RNM) return { kind: "name", name: rules[op.index].name };
  if (op.type === TRG) return { kind: "literal", chars: [[[op.min, op.max]]] };
  expect([TBS, TLS]).toContain(op.type);
  return { kind: "literal", chars: op.string.map((code) => cases(code).map((value) => [value, value])) };
}

/** The readers may differ in the case of names, and in whether they keep `1*1`. */
function normal(term) {
  if (term.kind === "name") return { ...term, name: term.name.toLowerCase() };
  if (term.min === 1 && term.max === 1) return normal(term.item);
  if (term.item) return { ...term, item: normal(term.item) };
  return term.items ? { ...term, items: term.items.map(normal) } : term;
}

describe.skipIf(!hasData)("against apg-js's own reader", () => {
  test("each rule of the sound public grammars has the same structure", () => {
    let compared = 0;
    for (const file of readdirSync(dataPath("grammars"), { recursive: true }).filter(
      (name) => /\.\w+$/.test(name) && /[\\/]/.test(name),
    )) {
      const reading = readAbnf(wholeFile(dataSource(`grammars/${file}`)));
      if (reading.diagnostics.length > 0) continue;
      // It has no prose or lists, takes only ASCII, and wants each name defined once.
      const definitions = reading.definitions.filter(({ body }) =>
        termsOf(body).every(({ kind }) => kind !== "prose" && kind !== "list"),
      );
      const names = definitions.flatMap(({ body }) => termsOf(body).flatMap(({ name }) => name?.toLowerCase() ?? []));
      const lines = [
        ...definitions.map(({ abnf }, index) => abnf.replace(/^[^=]*=\/?/, `compared-${index} =`)),
        ...[...new Set(names)].map((name) => `${name} = %x0`),
      ];
      const theirs = new apg.apgApi(`${lines.join("\n").replace(/[^\t\n -~]/g, "?")}\n`);
      theirs.scan();
      theirs.parse();
      theirs.translate();
      expect(theirs.errors, file).toEqual([]);
      const expected = definitions.map((_, i) => show(normal(termOf(theirs.rules, theirs.rules[i].opcodes, 0))));
      expect(
        definitions.map(({ body }) => show(normal(body))),
        file,
      ).toEqual(expected);
      compared += definitions.length;
    }
    expect(compared).toBeGreaterThan(2800);
  });
});
