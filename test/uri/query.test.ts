import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FLAVOURS, holds, textOf } from "./support.js";

describe.each(FLAVOURS)("$name", ({ library }) => {
  const { queryParams, withQueryParams } = library;

  test("a value that is not UTF-8 keeps no other from being read", () => {
    const params = queryParams("http://h/?q=a%20b+c&flag&l=caf%E9&%E9=1&q=2#q=3");
    expect([params.get("q"), params.get("flag"), params.get("none")]).toEqual(["a b c", "", undefined]);
    expect(params.getAll("q")).toEqual(["a b c", "2"]);
    expect(["l", "flag", "none", "%E9"].filter((key) => params.has(key))).toEqual(["l", "flag"]);
    expect(params.getBytes("l")).toEqual(Uint8Array.of(99, 97, 102, 0xe9));
    expect(params.getBytes("none")).toBeUndefined();
    for (const read of [() => params.get("l"), () => [...params]]) expect(read).toThrow("expected UTF-8");
  });

  test.each(["http://h/a=b", "#?a=b", "?", "?&&#a=b"])("%j has no parameters", (reference) => {
    expect([...queryParams(reference)]).toEqual([]);
  });

  test("what browsers send unescaped is read as itself", () => {
    const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
    for (const character of ascii.filter((each) => !"#&=".includes(each))) {
      const { href, searchParams } = new URL(`http://[::1]/a${character}z?k${character}=${character}%41z`);
      expect([...queryParams(href)]).toEqual([...searchParams]);
    }
    expect(() => queryParams("/?a[]=b c")).toThrow('unexpected " " at offset 7');
    expect(() => withQueryParams("//a|b/?c", {})).toThrow(library.ParseError);
  });

  test('"+" can stand for itself', () => {
    const options = { plusIsSpace: false };
    expect([...queryParams("mailto:?c+c=a+b@h", options)]).toEqual([["c+c", "a+b@h"]]);
    expect(withQueryParams("?a+b=1&a%20b=2", { "a+b": undefined }, options)).toBe("?a%20b=2");
  });

  test.each([
    ["/?q=a%20b&flag&l=caf%E9#f", { page: 2 }, "/?q=a%20b&flag&l=caf%E9&page=2#f"],
    ["/?q=a%20b&flag&l=caf%E9", { flag: undefined }, "/?q=a%20b&l=caf%E9"],
    ["?a=1&b=%7e&%61=2&&%E9", { a: "x&y=z +" }, "?a=x%26y%3Dz%20%2B&b=%7e&&%E9"],
    ["?a=1&b", { a: [true, 0, ""] }, "?a=true&a=0&a=&b"],
    ["?a=1&b", { a: [] }, "?b"],
    ["?a+b=1", { "a b": 2 }, "?a%20b=2"],
    ["?=1&&b", { "": undefined }, "?&b"],
    ["?constructor=1&__proto__=2", { a: 3 }, "?constructor=1&__proto__=2&a=3"],
    ["http://h#f?g", { a: 1 }, "http://h?a=1#f?g"],
    ["http://h/?a=1#f", { a: undefined }, "http://h/#f"],
    ["?a=1", { a: undefined }, "?"],
    ["?a=1#f", { a: undefined }, "?#f"],
    ["/a|b?c[]=1%&d={e}", { "c[]": 2 }, "/a|b?c%5B%5D=2&d={e}"],
    ["http://h/?", { a: undefined }, "http://h/?"],
    ["?a=1", new URLSearchParams("b=1&a=2&b=3"), "?a=2&b=1&b=3"],
  ])("withQueryParams(%j, %j) is %j", (reference, changes, result) => {
    expect(withQueryParams(reference, changes)).toBe(result);
  });

  const queries = textOf([..."ab=&&+?/;", "%61", "%2B", "%26", "%c3%a9"], 12).map((query) => `?${query}`);

  test("pairs are those of URLSearchParams", () => {
    holds(
      fc.property(queries, (query) => {
        const [ours, theirs] = [queryParams(query), new URLSearchParams(query)];
        expect([...ours]).toEqual([...theirs]);
        for (const key of [...theirs.keys(), "a", "", "a=", "a&b", "%61"]) {
          expect([ours.get(key) ?? null, ours.getAll(key)]).toEqual([theirs.get(key), theirs.getAll(key)]);
        }
      }),
      1000,
    );
  });

  test("a change reads back as with URLSearchParams, and undoing a new key restores every byte", () => {
    const texts = textOf([..."ab=&+ %é"], 2);
    holds(
      fc.property(queries, texts, texts, (query, key, value) => {
        const theirs = new URLSearchParams(query);
        const isNew = !theirs.has(key);
        theirs.set(key, value);
        const changed = withQueryParams(query, { [key]: value });
        expect([...queryParams(changed)]).toEqual([...theirs]);
        if (isNew && query !== "?") expect(withQueryParams(changed, { [key]: undefined })).toBe(query);
      }),
      1000,
    );
  });
});
