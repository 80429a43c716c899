import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse as parseByLibrary } from "sdp-transform";
import { describe, expect, test } from "vitest";
import { sessionDescription } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { testFormat } from "./support.js";

const hostile = fc.string({
  unit: fc.constantFrom(...[..."a :=/\té😀"].flatMap((c) => [c, c, c]), "\r\nm=", "\n", "\0"),
});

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
  function expectAgreement(input: string) {
    const [ours, theirs] = [modules.lenient.parseSdp(input), parseByLibrary(input)];
    const ip = (one) => one && [one.address, one.ttl, one.count].filter((part) => part !== undefined).join("/");
    const sections = ours.media.map(({ type, port, protocol, formats, connections, bandwidths, attributes }) => [
      [type, port, protocol, formats.join(" "), ip(connections.at(-1))],
      bandwidths.map(({ amount }) => amount),
      attributes.filter(({ name }) => name === "rtpmap").map(({ value }) => Number.parseInt(value, 10)),
    ]);
    expect([ours.origin.sessionId, ours.name, ip(ours.connection), ours.times.at(-1)?.start, sections], input).toEqual([
      String(theirs.origin.sessionId),
      String(theirs.name ?? ""),
      theirs.connection?.ip,
      theirs.timing?.start,
      theirs.media.map(({ type, port, protocol, payloads, connection, bandwidth = [], rtp }) => [
        [type, port, protocol, String(payloads), connection?.ip],
        bandwidth.map(({ limit }) => limit),
        rtp.map(({ payload }) => payload),
      ]),
    ]);
    const attributes = [ours, ...ours.media].flatMap((section) => section.attributes);
    const lines = attributes.map(({ name, value }) => (value === undefined ? name : `${name}:${value}`));
    expect(lines).toEqual(input.match(/(?<=^a=).*/gm) ?? []);
  }

  test("it agrees with sdp-transform", () => {
    reseed();
    for (const input of times(1000, sessionDescription)) expectAgreement(input);
  });

  test("it reads sdp-transform's files, but for one with an unknown letter (RFC 8866, 5)", () => {
    const folder = join(process.env.ABNF2TS_DATA, "formats/sdp");
    for (const name of readdirSync(folder)) {
      const input = readFileSync(join(folder, name), "utf8");
      if (name === "invalid.sdp") expect(modules.lenient.isSdp(input)).toBe(false);
      else expectAgreement(input);
    }
  });
});
