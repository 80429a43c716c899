import fc from "fast-check";
import * as iri from "../../generated/lib/iri/index.js";
import * as uri from "../../generated/lib/uri/index.js";

export { iri, uri };

/** The functions that are written once, as each module has them. */
export const FLAVOURS = [
  { name: "URI", library: uri, parse: uri.parseUriReference, find: uri.findUris, letters: [] },
  { name: "IRI", library: iri, parse: iri.parseIriReference, find: iri.findIris, letters: ["é", "É", "😀", "\u200e"] },
];

export const holds = (property, numRuns = 2000) => fc.assert(property, { seed: 3986, numRuns });

const optional = (arbitrary) => fc.oneof(fc.constant(""), arbitrary);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

export const textOf = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((chosen) => chosen.join(""));

/** Short references from few pieces, so that dots, colons, empty segments and shared prefixes are all common. */
export function references({ letters, parse }: (typeof FLAVOURS)[number]) {
  const words = ["a", "B", "%61", "%2f", "%2E", "%25", "%c3%a9", "%E9", "%e2%80%8e", ...letters];
  const scheme = fc.constantFrom("http:", "http:", "HTTP:", "a:", "ftp:");
  const host = fc.oneof(fc.constantFrom("h", "H.example", "", "[::A]", "[vF.x]", "1.2.3.4"), textOf(words, 3));
  const authority = joined(
    fc.constantFrom("//", "//", "//U:%7e@", "//@"),
    host,
    fc.constantFrom("", "", ":", ":80", ":021"),
  );
  const segment = fc.oneof(fc.constantFrom("", ".", "..", "a", "a", "b:c", "...", ".a"), textOf(words, 2));
  const path = fc.array(segment, { maxLength: 6 }).map((segments) => segments.join("/"));
  const after = (delimiter: string) => optional(joined(fc.constant(delimiter), textOf([...words, "/..", "?", ":"], 2)));
  const absolutePath = optional(joined(fc.constant("/"), path));
  const rest = joined(fc.oneof(joined(authority, absolutePath), absolutePath, path), after("?"), after("#"));
  const isValid = (text: string) => {
    try {
      return Boolean(parse(text));
    } catch {
      return false;
    }
  };
  return {
    uri: joined(scheme, rest).filter(isValid),
    reference: joined(optional(scheme), rest).filter(isValid),
    /** Two URIs that differ only after their authority. */
    neighbours: fc
      .tuple(
        joined(scheme, optional(authority)),
        ...[0, 1].map(() => joined(fc.oneof(absolutePath, path), after("?"), after("#"))),
      )
      .map(([origin, one, other]) => [origin + one, origin + other])
      .filter((pair) => pair.every(isValid)),
  };
}
