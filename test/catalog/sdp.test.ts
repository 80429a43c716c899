import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse as parseByLibrary } from "sdp-transform";
import { describe, expect, test } from "vitest";
import { sessionDescription } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { damaged, expectAgreement, pick } from "./header-fields.js";
import { testFormat } from "./support.js";

const hostile = fc.string({
  unit: fc.constantFrom(...[..."a :=/\té😀"].flatMap((c) => [c, c, c]), "\r\nm=", "\n", "\0"),
});

// RFC 8866, 9, as far as the inputs go, to tell a malformed line without asking the parser under test.
const TOKEN = "[\\w!#-'*+.^`{-~-]+";
const LINES = [
  ...[
    "v=0",
    `o=\\S+ \\d+ \\d+ ${TOKEN} ${TOKEN} \\S+`,
    "[se]=.*",
    "t=0 0",
    `c=${TOKEN} ${TOKEN} \\S+`,
    `b=${TOKEN}:\\d+`,
  ],
  ...[`a=${TOKEN}(?::.*)?`, `m=${TOKEN} \\d+ ${TOKEN}(?:/${TOKEN})*(?: ${TOKEN})+`],
];
const LINE = new RegExp(`^(?:${LINES.join("|")})$`);

describe.skipIf(!hasCorpus)("sdp", () => {
  const modules = testFormat("sdp");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { parseSdp, formatSdp, FormatError } = modules.lenient;
    const base = parseSdp("v=0\no=- 1 1 IN IP4 h\ns=-\nt=0 0\n");
    for (const [name, text] of fc.sample(fc.tuple(hostile, hostile), { seed: 1, numRuns: 400 })) {
      const value = { ...base, name, attributes: [{ name: "a", value: text }, { name: "b" }] };
      const isSendable = [name, text].every((one) => /^[^\n\0]+$/.test(one));
      if (isSendable) expect(modules.strict.parseSdp(formatSdp(value))).toEqual(value);
      else expect(() => formatSdp(value)).toThrow(FormatError);
    }
    for (const change of [{ name: undefined }, { times: [] }, { uri: "a b" }])
      expect(() => formatSdp({ ...base, ...change })).toThrow(FormatError);
  });

  /** The library makes a number of any text that looks like one, and leaves "/ttl" in the address. */
  function ours(input: string) {
    const { origin, name, connection, times, media } = modules.lenient.parseSdp(input);
    const ip = (one) => one && [one.address, one.ttl, one.count].filter((part) => part !== undefined).join("/");
    const sections = media.map(({ type, port, protocol, formats, connections, bandwidths, attributes }) => [
      [type, port, protocol, formats.join(" "), ip(connections.at(-1))],
      bandwidths.map(({ amount }) => amount),
      attributes.filter(({ name }) => name === "rtpmap").map(({ value }) => Number.parseInt(value, 10)),
    ]);
    return [origin.sessionId, name, ip(connection), times.at(-1)?.start, sections];
  }

  function theirs(input: string) {
    const { origin, name = "", connection, timing, media } = parseByLibrary(input);
    const sections = media.map(({ type, port, protocol, payloads, connection, bandwidth = [], rtp }) => [
      [type, port, protocol, String(payloads), connection?.ip],
      bandwidth.map(({ limit }) => limit),
      rtp.map(({ payload }) => payload),
    ]);
    return [String(origin.sessionId), String(name), connection?.ip, timing?.start, sections];
  }

  test("it agrees with sdp-transform, but where RFC 8866 says otherwise", () => {
    const linesOf = (input: string) => input.split(/\r?\n/).filter(Boolean);
    reseed();
    expectAgreement(damaged(pick(...times(500, sessionDescription))), ours, theirs, {
      "5: the library skips or cuts short a malformed line": (input, ours) =>
        !ours && !linesOf(input).every((line) => LINE.test(line)),
      "5.13: the library drops an attribute whose value it cannot take apart": (input, ours) =>
        ours && /^a=rtpmap(?!:\d+ \w+\/\d+)/m.test(input),
      "5.7, 5.8 and 9: a type or protocol is any token": (input, ours) =>
        ours && /^(?:[mb]=.*\*|b=(?!AS:)|c=(?!IN IP4 )|o=(?!.* IP4 ))/m.test(input),
    });
  });

  test("it reads sdp-transform's files, but for one with an unknown letter (RFC 8866, 5)", () => {
    const folder = join(process.env.ABNF2TS_DATA, "formats/sdp");
    for (const name of readdirSync(folder)) {
      const input = readFileSync(join(folder, name), "utf8");
      if (name === "invalid.sdp") expect(modules.lenient.isSdp(input)).toBe(false);
      else {
        expect(ours(input), name).toEqual(theirs(input));
        const session = modules.lenient.parseSdp(input);
        const attributes = [session, ...session.media].flatMap((section) => section.attributes);
        const lines = attributes.map(({ name, value }) => (value === undefined ? name : `${name}:${value}`));
        expect(lines, name).toEqual(input.match(/(?<=^a=).*/gm) ?? []);
      }
    }
  });
});
