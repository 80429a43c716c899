import fc from "fast-check";
import library from "sip";
import { describe, expect, test } from "vitest";
import { sipRequest } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { damaged, expectAgreement, pick } from "./header-fields.js";
import { testFormat } from "./support.js";

const hostile = fc.string({ unit: fc.constantFrom(...'aa "\\<>,;:é😀', "\r\n", "\r\n ", "\r\nl: 0"), maxLength: 4 });

// RFC 3261, 25.1, as far as the inputs go, to tell a malformed request without asking the parser under test.
const TOKEN = "[\\w.!%*+`'~-]+";
const URI = "[a-z][\\w+.-]*:[\\w.!~*'()&=+$,;?/:@-]+";
const PARAMETERS = `(?: *; *${TOKEN}(?: *= *${TOKEN})?)*`;
const ADDRESS = `(?:${TOKEN}(?: +${TOKEN})*|"(?:[^"\\\\]|\\\\.)*")? *<${URI}>${PARAMETERS}`;
const WORD = "[^\\s@,;=]+";
const FIELDS = {
  via: `SIP */ *2\\.0 */ *${TOKEN} +[\\da-z.-]+(?: *: *\\d+)?${PARAMETERS}`,
  ...{ from: ADDRESS, to: ADDRESS, contact: ADDRESS, "call-id": `${WORD}(?:@${WORD})?`, cseq: `\\d+ +${TOKEN}` },
  ...{ "max-forwards": "\\d+", "content-length": "\\d+" },
};

function isWellFormed(request: string): boolean {
  const [head, body] = request.split("\r\n\r\n");
  const [first, ...rows] = head.replace(/\r\n +/g, " ").split("\r\n");
  const matches = (pattern: string, text: string) => new RegExp(`^${pattern}$`, "i").test(text);
  const isField = (row: string) => matches(`${TOKEN} *: *${FIELDS[row.split(/[ :]/)[0].toLowerCase()] ?? ".*"} *`, row);
  const hasRequired = ["Via", "From", "To", "Call-ID", "CSeq"].every((name) =>
    rows.some((row) => matches(`${name} *:.*`, row)),
  );
  return body !== undefined && matches(`${TOKEN} ${URI} SIP/2\\.0`, first) && rows.every(isField) && hasRequired;
}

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

  test("it agrees with sip, but where RFC 3261 says otherwise", () => {
    const params = (parameters) => Object.fromEntries([...parameters].map(([name, value]) => [name, value ?? null]));
    const address = ({ name, uri, parameters }) => ({ name, uri, params: params(parameters) });
    const ours = (input: string) => {
      const { method, uri, via, from, to, contact, callId, cseq, maxForwards, headers, body } =
        modules.lenient.parseSip(input);
      const hops = via.map(({ transport, host, port, parameters }) => [transport, host, port, params(parameters)]);
      const others = Object.fromEntries([...headers].map(([name, rows]) => [name, rows.join()]));
      return [method, uri, hops, [from, to, ...contact].map(address), callId, cseq, maxForwards, others, body];
    };
    // The library leaves the quotes and escapes in a name, and blanks after a value.
    const theirs = (input: string) => {
      const { method, uri, headers, content } = library.parse(input);
      const {
        via,
        from,
        to,
        contact = [],
        "call-id": callId,
        cseq,
        "max-forwards": forwards,
        "content-length": _,
        ...rest
      } = headers;
      const hops = via.map(({ protocol, host, port, params }) => [protocol, host, port, params]);
      const addresses = [from, to, ...contact].map((one) => ({ ...one, name: one.name?.replace(/\\(.)|"/g, "$1") }));
      const others = Object.fromEntries(Object.entries(rest).map(([name, row]) => [name, String(row).trim()]));
      return [
        method,
        uri,
        hops,
        addresses,
        callId.trim(),
        { number: cseq.seq, method: cseq.method },
        forwards && Number(forwards),
        others,
        content,
      ];
    };
    const lengthOf = (input: string) => Number(input.match(/^Content-Length *: *(\d+)/m)?.[1]);
    reseed();
    expectAgreement(damaged(pick(...times(500, sipRequest))), ours, theirs, {
      "25.1: the library skips or cuts short a malformed field": (input, ours) => !ours && !isWellFormed(input),
      "8.1.1.5: CSeq names the request's method": (input, ours) =>
        !ours && input.split(" ")[0] !== input.match(/^CSeq.* (\S+)/m)[1],
      "18.3: the body is cut short": (input, ours) => !ours && input.split("\r\n\r\n")[1].length < lengthOf(input),
    });
  });
});
