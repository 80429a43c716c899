import { isIPv4, isIPv6 } from "node:net";
import fc from "fast-check";
import parse from "forwarded-parse";
import { describe, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import {
  damaged,
  expectAgreement,
  expectRoundTrips,
  hostile,
  isAscii,
  joined,
  listOf,
  mapOf,
  optional,
  pick,
  token,
} from "./header-fields.js";
import { testFormat } from "./support.js";

function isNode(text: string) {
  const [, name = ""] = /^(\[.*\]|[^:]*)(?::\d{1,5}|:_[\w.-]+)?$/.exec(text) ?? [];
  return isIPv4(name) || /^(unknown|_[\w.-]+)$/.test(name) || (name[0] === "[" && isIPv6(name.slice(1, -1)));
}

const hasBadValue = ({ for: client = "unknown", by = "unknown", host = "", proto = "a" }) =>
  !isNode(client) || !isNode(by) || !/^[\w*,;=]*(:\d*)?$/.test(host) || !/^[a-z]+$/.test(proto);

describe.skipIf(!hasCorpus)("forwarded", () => {
  const modules = testFormat("forwarded");

  test("a hostile value comes back as it was, or is refused", () => {
    const name = pick("192.0.2.1", "::1", "2001:db8::1", "unknown", "_a", "_b", "_a;by=_b");
    const node = optional(fc.record({ name, port: pick(undefined, 80, "_p") }));
    const host = pick(undefined, "a", "a:80", "[::1]", "a,for=_b", 'a"');
    const hop = fc.record({
      for: node,
      by: node,
      host,
      proto: pick(undefined, "https"),
      extensions: mapOf(token, hostile),
    });
    const isSendable = (hop) =>
      !/;/.test(`${hop.for?.name}${hop.by?.name}`) && hop.host !== 'a"' && [...hop.extensions.values()].every(isAscii);
    expectRoundTrips(modules, "Forwarded", fc.array(hop, { minLength: 1, maxLength: 2 }), (hops) =>
      hops.every(isSendable),
    );
  });

  test("it agrees with forwarded-parse, but checks nodes and repeats, and takes a port without quotes", () => {
    const node = pick(
      "192.0.2.1",
      '"192.0.2.1:80"',
      '"[::1]:_p"',
      '"[::1]"',
      "unknown",
      "_a",
      '"\\_a"',
      "_a:80",
      "example.com",
    );
    const pair = fc.oneof(
      joined(pick("for=", "By="), node),
      pick("host=a", 'host="a:80"', "proto=https", 'x="a,\\"b"', "Y=1"),
    );
    const written = ({ name, port }) =>
      (name.includes(":") ? `[${name}]` : name) + (port === undefined ? "" : `:${port}`);
    const ours = (input) =>
      modules.lenient
        .parseForwarded(input)
        .map(({ extensions, ...known }) =>
          Object.fromEntries(
            [...Object.entries(known), ...extensions].flatMap(([name, value]) =>
              value ? [[name, value.name ? written(value) : value]] : [],
            ),
          ),
        );
    expectAgreement(damaged(listOf(listOf(pair, ";", 1), ", ", 1)), ours, parse, {
      "a parameter comes once (RFC 7239, 4)": (input, one) =>
        !one && input.split(", ").some((hop) => /\b(\w+)=.*; ?\1=/.test(hop)),
      "a node, a host and a protocol each have a syntax (5)": (_, one, other) => !one && other.some(hasBadValue),
      "an element or a pair may be empty, and a field may have blanks around it (4, and RFC 9110, 5.5)": (
        input,
        one,
        other,
      ) => one && !other && /^[ ,;]|, *[,;]|[ ,]$/.test(input),
      "a port without quotes is a slip with one meaning": (input, one, other) =>
        one && !other && /=[^";,]*:/.test(input),
    });
  });
});
