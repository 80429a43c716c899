import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dataLines, dataSource, hasData } from "../support/data.js";
import { FLAVOURS, holds, iri, textOf, uri } from "./support.js";

const urisOf = (found) => Array.from(found, (each) => each.uri);

describe.each(FLAVOURS)("$name", ({ find, parse }) => {
  test.each([
    ["See http://a/b.", ["http://a/b"]],
    ["http://a/b?c=d,e!?, HTTP://f:80/; *ws://g/_*", ["http://a/b?c=d,e", "HTTP://f:80/", "ws://g/_"]],
    ["(see http://a/b_(c)).", ["http://a/b_(c)"]],
    ["(http://a)(http://b/)'s", ["http://a", "http://b/"]],
    ["http://a/b(see this) http://c(http://d)", ["http://a/b", "http://c", "http://d"]],
    [
      "http://a,http://b:1;http://c's http://u:(p,!)@d/e,f",
      ["http://a", "http://b:1", "http://c", "http://u:(p,!)@d/e,f"],
    ],
    ["http://u:p(w@a/b.", ["http://u:p(w@a/b"]],
    ["[http://a](http://b),[c](http://d)", ["http://a", "http://b", "http://d"]],
    ["http://a/[1],http://b", ["http://a/", "http://b"]],
    ["[http://[::1]] http://u@[::2]:8/.", ["http://[::1]", "http://u@[::2]:8/"]],
    ["'http://a','http://b' http://c/it's", ["http://a", "http://b", "http://c/it's"]],
    ['<a href="http://a/b).">http://c</a>', ["http://a/b).", "http://c"]],
    ['"http://a is down"', ["http://a"]],
    ["<http://a/b.> < URL: http://c/\r\n\td > <URL:x:y>", ["http://a/b.", "http://c/d", "x:y"]],
    ["<http://a|label> <http://b <http://c", ["http://a", "http://b", "http://c"]],
    ["URL:http://a Link:http://b 1.http://c so...https://d", ["http://a", "http://b", "http://c", "https://d"]],
    ["git+ssh://a com.example.app://b --ws://c", ["git+ssh://a", "com.example.app://b", "ws://c"]],
    ["mailto:a@b, URN:isbn:1 and tel:+1-2.", ["mailto:a@b", "URN:isbn:1", "tel:+1-2"]],
    ["See http://a/?b[]=1|2&c={^}&d=5%&e.", ["http://a/?b%5B%5D=1%7C2&c=%7B%5E%7D&d=5%25&e"]],
    [
      "[http://a?b[]](http://c) {http://d?e} |http://f?g| `http://h?i`",
      ["http://a?b%5B%5D", "http://c", "http://d?e", "http://f?g", "http://h?i"],
    ],
    ['<http://a?b[\n]=.> "http://c?|" http://d?e[]=(f', ["http://a?b%5B%5D=.", "http://c?%7C", "http://d?e%5B%5D="]],
    ["http://a/?to=http://b", ["http://a/?to=http://b"]],
    ["http://a/100% http://b:port http://c#d#e", ["http://a/100", "http://b", "http://c#d"]],
    [
      "“http://a”—http://b—c。http://d、http://e\u202ef http://g\ud800",
      ["a", "b", "d", "e", "g"].map((host) => `http://${host}`),
    ],
    ['Note: Note:this "key:value" std::vector 12:30 C:\\dir C:/dir www.example.com', []],
    ['<Note: this> <xs:element name> data: mailto:, https:// "http://" http://.', []],
  ])("%j holds %j", (text, expected) => expect(urisOf(find(text))).toEqual(expected));

  test("offsets span the text as it is written", () => {
    expect([...find("😀 a://b, <a://c\n d > a://e?[]")]).toEqual([
      { uri: "a://b", start: 3, end: 8 },
      { uri: "a://cd", start: 11, end: 19 },
      { uri: "a://e?%5B%5D", start: 22, end: 30 },
    ]);
  });

  test("more schemes can be given", () => {
    expect(urisOf(find("Spotify:track:1 tel:2 a:3", { schemes: ["spotify"] }))).toEqual(["Spotify:track:1", "tel:2"]);
  });

  test("searches can be interleaved", () => {
    const [one, other] = [find("a://1?x a://2"), find("text b://3?y b://4")];
    const found = [one, other, one, other].map((search) => search.next().value);
    expect(urisOf(found)).toEqual(["a://1?x", "b://3?y", "a://2", "b://4"]);
  });

  test("whatever is found is valid, in order, and where it is said to be", () => {
    const pieces = ["http://", "http://", "urn:", "URL:", "a", "[::1]", "%4", "%41", ..."<>\"'()[] \n.:/#@é"];
    let count = 0;
    holds(
      fc.property(textOf(pieces, 20), (text) => {
        let previous = 0;
        for (const { uri: found, start, end } of find(text)) {
          expect(parse(found).scheme).toBeDefined();
          expect(text.slice(start, end).replace(/\s/g, "")).toBe(found);
          expect(start).toBeGreaterThanOrEqual(previous);
          previous = end;
          count++;
        }
      }),
    );
    expect(count).toBeGreaterThan(200);
  });

  // A quadratic step would take these past the time that a test is allowed.
  test.each([
    ["(a://b/)", 50_000],
    ["<a://b/", 50_000],
    ['"a://b|', 50_000],
    ["a://b/[", 50_000],
    ["a://b,", 50_000],
    ["a://b/(", 1],
    ["a://b#c#", 1],
    ["a://b?[", 1],
    ["a:b.c+", 0],
  ])("%j repeated", (piece, count) => expect([...find(piece.repeat(50_000))]).toHaveLength(count));

  test.skipIf(!hasData)("the example of Appendix C", () => {
    const [, example, listed] = /(Yes, Jim.*)contains the URI references(.*?#WARNING)/s.exec(
      dataSource("rfc/rfc3986.txt").text,
    );
    expect(urisOf(find(example))).toEqual(listed.trim().split(/\s+/));
  });

  test.skipIf(!hasData)("real URLs are found whole in a sentence", () => {
    const urls = dataLines("urls/free-programming-books.txt").filter((url) => uri.isWebUrl(url) && /[\w/]$/.test(url));
    expect(urls.length).toBeGreaterThan(1000);
    expect(urls.filter((url) => urisOf(find(`Read it (at ${url}).`)).join() !== url)).toEqual([]);
  });
});

test("only an IRI goes on beyond ASCII", () => {
  const text = "‘https://例え.jp/l’été–😀’, http://a/café";
  expect(urisOf(iri.findIris(text))).toEqual(["https://例え.jp/l’été–😀", "http://a/café"]);
  expect(urisOf(uri.findUris(text))).toEqual(["http://a/caf"]);
});
