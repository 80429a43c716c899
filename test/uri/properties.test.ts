import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fiveComponents, removeDotSegments, target } from "./prose.js";
import { FLAVOURS, holds, iri, references, textOf, uri } from "./support.js";

const hasDots = (text: string) => /(^|\/)\.\.?(\/|$)/.test(fiveComponents(text).path);
const anyText = fc.oneof(fc.string({ unit: "binary" }), textOf([..."%/?#:@[]&=+. aé\n", "%41", "//", "http:"], 10));

describe.each(FLAVOURS)("$name", (flavour) => {
  const { library, parse } = flavour;
  const { resolve, relativize, normalize, equal, serialize, decode, repair } = library;
  const { uri: absolute, reference, neighbours } = references(flavour);

  test("serialize undoes parse, from the authority or from its parts", () => {
    holds(
      fc.property(reference, (text) => {
        expect(serialize(parse(text))).toBe(text);
        expect(serialize(fiveComponents(text))).toBe(text);
        expect(library.withComponents(text, {})).toBe(text);
      }),
    );
  });

  test("resolve gives the components that section 5.2 does", () => {
    holds(
      fc.property(absolute, reference, (base, text) => {
        expect(parse(resolve(base, text))).toMatchObject(target(base, text));
      }),
    );
  });

  test("resolving against a relative base and then a URI is the same as the other way round", () => {
    const outer = "x://h/1/2/3/4?q";
    holds(
      fc.property(
        reference.filter((text) => !parse(text).scheme),
        reference,
        (base, text) => {
          const inner = resolve(base, text, { relativeBase: true });
          expect(normalize(resolve(outer, inner))).toBe(normalize(resolve(resolve(outer, base), text)));
        },
      ),
    );
  });

  test("an error says when the base is at fault", () => {
    const error = { name: "ParseError", offset: 1, stack: expect.stringContaining("Invalid base ") };
    for (const call of [resolve, relativize, library.isSameDocument]) {
      expect(() => call("a/b", "a:b")).toThrow(expect.objectContaining(error));
      expect(() => call("a:b", "a b")).toThrow(/^Invalid [UI]RI/);
    }
    expect(() => resolve("a b", "c", { relativeBase: true })).toThrow(expect.objectContaining(error));
  });

  test("removeDotSegments gives what section 5.2.4 does", () => {
    holds(
      fc.property(textOf(["/", "/", ".", "..", "a"], 12), (path) => {
        expect(library.removeDotSegments(path)).toBe(removeDotSegments(path));
      }),
    );
  });

  test("resolve undoes relativize", () => {
    holds(
      fc.property(fc.oneof(neighbours, fc.tuple(absolute, absolute)), ([base, goal]) => {
        const resolved = resolve(base, relativize(base, goal));
        expect(hasDots(goal) ? resolve(base, resolved) : resolved).toBe(hasDots(goal) ? resolve(base, goal) : goal);
      }),
    );
  });

  test("normalize is idempotent, and adds or removes no component", () => {
    const present = (text: string) => Object.entries(fiveComponents(text)).map(([, value]) => value === undefined);
    holds(
      fc.property(reference, fc.boolean(), (text, schemeBased) => {
        const normal = normalize(text, { schemeBased });
        expect(normalize(normal, { schemeBased })).toBe(normal);
        expect(present(normal)).toEqual(present(text));
      }),
    );
  });

  test("normalize commutes with resolve", () => {
    const noEscapedDot = (text: string) => !/%2E/i.test(text);
    const bases = absolute.filter((text) => parse(text).host !== undefined && !hasDots(text) && noEscapedDot(text));
    holds(
      fc.property(bases, reference.filter(noEscapedDot), (base, text) =>
        equal(resolve(normalize(base), normalize(text)), resolve(base, text)),
      ),
      1000,
    );
  });

  test("encoded text comes back from the component that it was put in", () => {
    holds(
      fc.property(anyText, (text) => {
        const param = library.encodeQueryParam(text);
        const { userinfo, host, path, query, fragment } = parse(
          `a://${library.encodeUserinfo(text)}@${library.encodeHost(text)}/${library.encodePath(text)}` +
            `?${library.encodeQuery(text)}#${library.encodeFragment(text)}`,
        );
        const parts = [userinfo, host, path.slice(1), query, fragment, param];
        expect(parts.map(decode)).toEqual(parts.map(() => text));
        expect([...new URLSearchParams(`${param}=${param}`)]).toEqual([[text, text]]);
      }),
    );
  });

  test("segments come back from a path, even at the start of a reference", () => {
    const names = anyText.filter((text) => !/^\.{0,2}$/.test(text));
    holds(
      fc.property(fc.array(names, { minLength: 1, maxLength: 3 }), (segments) => {
        expect(library.pathToSegments(parse(library.segmentsToPath(segments)).path)).toEqual(segments);
      }),
      500,
    );
  });

  test("repair makes any text valid, and changes a valid reference only to encode a direction mark", () => {
    holds(fc.property(anyText, (text) => Boolean(parse(repair(text)))));
    holds(fc.property(reference, (text) => repair(text) === text.replaceAll("\u200e", "%E2%80%8E")));
  });
});

test("an IRI maps to a URI and back to an equal IRI", () => {
  holds(
    fc.property(references(FLAVOURS[1]).reference, (text) => {
      const mapped = iri.toUri(text);
      expect(iri.toUri(mapped)).toBe(mapped);
      expect(uri.normalize(iri.toUri(iri.toIri(mapped)))).toBe(uri.normalize(mapped));
      expect(uri.normalize(iri.toUri(iri.normalize(text)))).toBe(uri.normalize(mapped));
    }),
  );
});

test("escapes are taken for UTF-8 exactly when the platform takes them for it", () => {
  const octets = "41 7F 80 8F 90 9F A0 BF C0 C1 C2 DF E0 E1 ED EF F0 F1 F4 F5".split(" ").map((hex) => `%${hex}`);
  holds(
    fc.property(textOf(octets, 4), (escapes) => {
      const lossy = Buffer.from(escapes.replaceAll("%", ""), "hex").toString();
      const offset = 3 * Buffer.byteLength(lossy.split("\ufffd")[0]);
      expect(() => uri.decode(`${escapes}%FF`)).toThrow(`at offset ${offset}: expected UTF-8`);
      expect(iri.toUri(iri.toIri(escapes))).toBe(escapes.replaceAll("%41", "A"));
    }),
  );
});
