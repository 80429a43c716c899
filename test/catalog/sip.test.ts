import fc from "fast-check";
import library from "sip";
import { describe, expect, test } from "vitest";
import { sipRequest } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { testFormat } from "./support.js";

const hostile = fc.string({ unit: fc.constantFrom(...'aa "\\<>,;:é😀', "\r\n", "\r\n ", "\r\nl: 0"), maxLength: 4 });

describe.skipIf(!hasCorpus)("sip", () => {
  const modules = testFormat("sip");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { parseSip, formatSip, FormatError } = modules.lenient;
    reseed();
    const base = parseSip(sipRequest());
    for (const [name, subject, body] of fc.sample(fc.tuple(hostile, hostile, hostile), { seed: 1, numRuns: 300 })) {
      const value = { ...base, from: { ...base.from, name }, headers: new Map([["subject", [subject]]]), body };
      const isSendable = !(name + subject).includes("\n") && subject === subject.trim();
      if (isSendable) expect(modules.strict.parseSip(formatSip(value))).toEqual(value);
      else expect(() => formatSip(value)).toThrow(FormatError);
    }
    const { method } = base.cseq;
    const changes = [
      { via: [] },
      { to: undefined },
      { cseq: { number: 1, method: `X${method}` } },
      { cseq: { number: 2 ** 32, method } },
      { maxForwards: 256 },
      { headers: new Map([["l", ["0"]]]) },
    ];
    for (const change of changes) expect(() => formatSip({ ...base, ...change })).toThrow(FormatError);
  });

  test("it agrees with sip, which leaves the quotes on a name", () => {
    const params = (parameters) => Object.fromEntries([...parameters].map(([name, value]) => [name, value ?? null]));
    const address = ({ name, uri, parameters }) => ({ name, uri, params: params(parameters) });
    reseed();
    for (const input of times(1000, sipRequest)) {
      const { method, uri, via, from, to, contact, callId, cseq, maxForwards, headers, body } =
        modules.lenient.parseSip(input);
      const theirs = library.parse(input);
      theirs.headers.from.name = theirs.headers.from.name.replaceAll('"', "");
      expect([theirs.method, theirs.uri, theirs.content], input).toEqual([method, uri, body]);
      expect(theirs.headers, input).toEqual({
        ...Object.fromEntries([...headers].map(([name, rows]) => [name, rows.join()])),
        via: via.map(({ transport, host, port, parameters }) => ({
          ...{ version: "2.0", protocol: transport, host, port },
          params: params(parameters),
        })),
        ...{ from: address(from), to: address(to), contact: contact.map(address), "call-id": callId },
        ...{ cseq: { seq: cseq.number, method }, "max-forwards": String(maxForwards), "content-length": body.length },
      });
    }
  });
});
