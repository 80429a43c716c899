import fc from "fast-check";
import Link from "http-link-header";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import {
  damaged,
  expectAgreement,
  expectRoundTrips,
  fieldOf,
  hostile,
  joined,
  list,
  listOf,
  mapOf,
  OWS,
  optional,
  pick,
  TOKEN,
  token,
  VALUE,
} from "./header-fields.js";
import { testFormat } from "./support.js";

const FIELD = fieldOf(list(`<[^<>]*>(?:${OWS};${OWS}${TOKEN}(?:${OWS}=${OWS}${VALUE})?)*`));

describe.skipIf(!hasCorpus)("link", () => {
  const modules = testFormat("link");

  test("a hostile value comes back as it was, or is refused", () => {
    const link = fc.record({
      target: pick("/a,b;c", "https://a/?b=c#d", "", "/a", "/>; rel=x"),
      rel: pick(["next"], ["a", "https://b/;c"], ["up"], ["next"], ["a b"], []),
      anchor: pick(undefined, "#a"),
      title: optional(hostile),
      titleLanguage: pick(undefined),
      type: pick(undefined, "text/css"),
      media: pick(undefined, 'screen, "x"'),
      hreflang: pick([], ["de", "en-GB"]),
      extensions: mapOf(token, fc.array(hostile, { minLength: 1, maxLength: 2 })),
      ignored: pick([]),
    });
    const isSendable = ({ target, rel }) => !target.includes(">") && rel.length > 0 && rel[0] !== "a b";
    expectRoundTrips(modules, "Link", fc.array(link, { maxLength: 2 }), (links) => links.every(isSendable));
  });

  test("a relation type and a media type are written in lower case", () => {
    const link = { target: "/A", rel: ["Next"], type: "Text/CSS" };
    expect(modules.lenient.formatLink([link])).toBe('</A>; rel="next"; type="text/css"');
  });

  test("it agrees with http-link-header, which has a link for each relation type", () => {
    const parameter = pick(
      "; rel=last",
      '; title="a, <b>; \\"c"',
      "; Title=x",
      '; type="Text/CSS"',
      ";as=style",
      "; hreflang=de",
      "; title*=UTF-8'de'%C3%A4",
      "; defer",
    );
    const link = joined(
      pick("</a,b>", "<https://a/?b[0]=c>"),
      pick("; rel=next", ';rel="a b"', ' ; REL="up"'),
      listOf(parameter),
    );
    const ours = (input) =>
      modules.lenient
        .parseLink(input)
        .flatMap(({ target, rel, title, type, hreflang, extensions }) =>
          rel.map((one) => [target, one, title, type, hreflang, extensions.get("as") ?? []]),
        );
    const theirs = (input) =>
      Link.parse(input).refs.map((ref) => [
        ref.uri,
        ref.rel,
        ref["title*"]?.value ?? ref.title,
        ref.type,
        [ref.hreflang ?? []].flat(),
        [ref.as ?? []].flat(),
      ]);
    expectAgreement(damaged(listOf(link, ", ", 1)), ours, theirs, {
      "a parameter needs no value (RFC 8288, 3)": (input, one) => one && /; ?[\w-]+ ?[;,]|defer./.test(input),
      "a link has one or more relation types, none of them empty (B.2)": (_, one, other) =>
        one && other?.some(([, rel]) => !rel),
      "blanks after a value are no part of it (3)": (input, one) => one && /=\w+ +[;,]|=\w+ $/.test(input),
      "an empty element or parameter is skipped (RFC 9110, 5.6.1.2)": (input, one) =>
        one && /(^|[,;]) *[,;]|[,;] *$/.test(input),
      "a value that cannot be decoded costs only its parameter (B.3)": (input, one) =>
        one && /\*(?!=UTF-8'de'%C3%A4($|[;,]))/.test(input),
      "the library reads on in a field that breaks the ABNF (3)": (input, one) => !one && !FIELD.test(input),
    });
  });
});
