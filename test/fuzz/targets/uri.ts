// Any text gets a documented error or a sound answer from each URI and IRI function, and no error gives it away.

import assert from "node:assert/strict";
import * as iri from "../../../generated/lib/iri/index.js";
import * as uri from "../../../generated/lib/uri/index.js";
import { pick } from "../../../generator/tools/sample/random.js";
import { mutate } from "../mutate.js";
import type { Target } from "../target.js";

const SECRET = "hunter2";

const SEEDS = [
  `https://ann:${SECRET}@Example.COM:443/a/./b/../%7Ec?q=1&r=%C3%A9#top`,
  "http://[2001:db8::1.2.3.4]:080/a//b/",
  "http://1.2.3.4/é/%E2%80%8B?x=y+z&flag",
  "urn:a:x/../k",
  "//host",
  "../../g;x?y",
  "./a:b",
  "See <URL:http://a.example/b_(c)>, or mailto:me@a.example.",
  "",
];

const WORDS = [
  ..."/:?#@[].%&=+\\<>( ",
  "//",
  "/.",
  "/..",
  "%2E",
  "%2f",
  "%25",
  "%C3",
  "%00",
  "%F0%9F%98%80",
  "::",
  "a:",
];

/** Undefined if it throws as it is documented to. */
function attempt<Result>(work: () => Result) {
  try {
    return work();
  } catch (error) {
    if (!["ParseError", "URIError"].includes(error.name)) throw error;
    assert(!`${error.stack} ${JSON.stringify(error)}`.includes(SECRET), "an error quotes its input");
    return undefined;
  }
}

function checkFamily(family, isReference: (text: string) => boolean, parse, [text, base]: string[]) {
  const parsed = attempt(() => parse(text));
  assert.equal(parsed !== undefined, isReference(text), "is and parse disagree");

  const written = {
    normalize: () => family.normalize(text),
    resolve: () => family.resolve(base, text),
    relativize: () => family.relativize(base, text),
    repair: () => family.repair(text),
    withComponents: () => family.withComponents(base, { path: text }),
    withCredentials: () => family.withCredentials(base, { user: text, password: text }),
    // It keeps what browsers send unescaped, so only a valid reference has to stay valid.
    withQueryParams: () => {
      const changed = family.withQueryParams(base, { [text]: text });
      return isReference(base) ? changed : undefined;
    },
    segmentsToPath: () => `/x/${family.segmentsToPath([text, base])}`,
  };
  for (const [name, write] of Object.entries(written)) {
    assert(isReference(attempt(write) ?? ""), `${name} gives an invalid reference`);
  }
  for (const name of ["decode", "decodeBytes", "pathToSegments", "credentials", "origin", "isWebUrl", "redact"]) {
    attempt(() => family[name](text));
  }
  assert.equal(
    attempt(() => family.decode(family.encodeSegment(text))) ?? text,
    text,
    "decode does not undo an encoder",
  );
  for (const { uri: found, start, end } of family.findUris?.(text) ?? []) {
    assert(isReference(found) && start < end && end <= text.length, "findUris gives something else");
  }
  if (!parsed) return false;

  assert.equal(family.serialize(parsed), text, "serialize does not undo parse");
  const isInPassword = parsed.userinfo?.includes(`:${SECRET}`) && text.indexOf(SECRET) === text.lastIndexOf(SECRET);
  assert(!isInPassword || !family.redact(text).includes(SECRET), "redact shows a password");
  // In an IRI it also escapes characters that are valid but deceive.
  if (family === uri) assert.equal(family.repair(text), text, "repair changes a valid reference");
  const normal = family.normalize(text);
  assert.equal(family.normalize(normal), normal, "normalize is not done in one pass");
  assert(family.equal(text, normal), "a reference is not equal to its normal form");
  const resolved = attempt(() => family.resolve(base, text));
  if (resolved !== undefined && attempt(() => parse(base).scheme)) {
    assert.equal(family.resolve(base, family.relativize(base, resolved)), resolved, "resolve does not undo relativize");
  }
  return true;
}

export const target: Target<string[]> = {
  make: (random) =>
    [0, 1].map((index) => (random(2) < index ? pick(SEEDS, random) : mutate(pick(SEEDS, random), WORDS, random))),
  check(texts) {
    const isUri = checkFamily(uri, uri.isUriReference, uri.parseUriReference, texts);
    const isIri = checkFamily(iri, iri.isIriReference, iri.parseIriReference, texts);
    if (isUri) assert(isIri && iri.isIriReference(iri.toIri(texts[0])), "a URI is not an IRI");
    if (isIri) assert(uri.isUriReference(iri.toUri(texts[0])), "toUri gives an invalid reference");
    return isIri;
  },
};
