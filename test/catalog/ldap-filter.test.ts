import fc from "fast-check";
import library from "ldap-filter";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { thrown } from "../support/generated.js";
import { testFormat } from "./support.js";

const TYPES = { ge: "greaterOrEqual", le: "lessOrEqual", substring: "substrings", ext: "extensible" };

function fromLibrary(node) {
  const { attribute, value, initial, any, final } = node;
  const type = TYPES[node.type] ?? node.type;
  if (type === "not") return { type, filter: fromLibrary(node.filter) };
  if (node.filters) return { type, filters: node.filters.map(fromLibrary) };
  if (type === "extensible")
    return { type, attribute: node.matchType || undefined, dn: Boolean(node.dnAttributes), rule: node.rule, value };
  return type === "substrings" ? { type, attribute, initial, any, final } : { type, attribute, value };
}

describe.skipIf(!hasCorpus)("ldap-filter", () => {
  const modules = testFormat("ldap-filter");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatLdapFilter, FormatError } = modules.lenient;
    const text = fc.string({ unit: fc.constantFrom(..."a2()*\\%=\0\n\uFEFFé😀", "%5C"), maxLength: 5 });
    const value = fc.oneof(
      text,
      fc.uint8Array({ maxLength: 3 }).map((octets) => Uint8Array.of(0xff, ...octets)),
    );
    const filled = value.filter(({ length }) => length > 0);
    const attribute = fc.constantFrom("cn", "dn", "1.2;binary");
    const { node } = fc.letrec((tie) => ({
      node: fc.oneof(
        { maxDepth: 2 },
        fc.record({ type: fc.constantFrom("equal", "approx", "lessOrEqual"), attribute, value }),
        fc.record({ type: fc.constant("substrings"), attribute, initial: value, any: fc.tuple(filled), final: value }),
        fc.record({
          type: fc.constant("extensible"),
          attribute,
          dn: fc.boolean(),
          rule: fc.constantFrom("a", undefined),
          value,
        }),
        fc.record({ type: fc.constant("not"), filter: tie("node") }),
        fc.record({
          type: fc.constantFrom("and", "or"),
          filters: fc.array(tie("node"), { minLength: 1, maxLength: 2 }),
        }),
      ),
    }));
    for (const filter of fc.sample(node, { seed: 1, numRuns: 300 }))
      expect(modules.strict.parseLdapFilter(formatLdapFilter(filter))).toEqual(filter);
    const refused = [
      { type: "equal", attribute: "a=*)(b", value: "" },
      { type: "equal", attribute: "a", value: "\ud800" },
      { type: "equals", attribute: "a", value: "" },
      { type: "substrings", attribute: "a", initial: "", any: [], final: "" },
      { type: "substrings", attribute: "a", initial: "", any: [""], final: "" },
      { type: "substrings", attribute: "a", initial: "b", any: [new Uint8Array()], final: "" },
      { type: "not", filter: undefined },
      { type: "extensible", attribute: "a", rule: "dn", value: "" },
      { type: "and", filters: [] },
    ];
    for (const filter of refused) expect(() => formatLdapFilter(filter)).toThrow(FormatError);
  });

  test("it agrees with ldap-filter, but for options, OIDs, UTF-8 in escapes and misplaced asterisks", () => {
    const item = fc
      .tuple(
        fc.constantFrom("cn", "cn", "a-1", "a-1", "cn;x", "1.2", ""),
        fc.constantFrom("=", "=", "=", "~=", ">=", "<=", ":=", ":dn:=", ":1.2:=", ":dn:r:="),
        fc.constantFrom("a b", "é", "", "*", "**", "a*b*", "\\28\\2A", "\\c3\\a9", "\\", "("),
      )
      .map((parts) => `(${parts.join("")})`);
    const inputs = fc.oneof(
      item,
      item.map((one) => `(!${one})`),
      fc.tuple(item, item).map(([a, b]) => `(&${a}(|${b}))`),
    );
    const counts = { same: 0, refused: 0, onlyOurs: 0, onlyTheirs: 0, utf8: 0 };
    for (const input of fc.sample(inputs, { seed: 1, numRuns: 2000 })) {
      const ours = modules.lenient.tryParseLdapFilter(input);
      const theirs = thrown(() => library.parse(input)) ? undefined : fromLibrary(library.parse(input));
      const kind = ours
        ? theirs
          ? input.includes("\\c3")
            ? "utf8"
            : "same"
          : "onlyOurs"
        : theirs
          ? "onlyTheirs"
          : "refused";
      // RFC 4515, 3, and RFC 4512, 2.5.
      if (kind === "same") expect(ours, input).toEqual(theirs);
      if (kind === "utf8") expect(ours, input).toEqual(JSON.parse(JSON.stringify(theirs).replaceAll("Ã©", "é")));
      if (kind === "onlyOurs") expect(input).toMatch(/\((cn;x|1\.2)/);
      if (kind === "onlyTheirs") expect(input).toMatch(/[~<>:]=a?\*|\(:(dn:)?=/);
      counts[kind]++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
  });
});
