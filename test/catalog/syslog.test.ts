import fc from "fast-check";
import parseByLibrary from "nsyslog-parser";
import { describe, expect, test } from "vitest";
import { syslogLine } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { damaged, expectAgreement, pick } from "./header-fields.js";
import { testFormat } from "./support.js";

const hostile = fc.string({ unit: fc.constantFrom(...'a "\\][=-\n\0é😀\uFEFF'), maxLength: 6 });

// RFC 5424, 6, to tell a malformed message without asking the parser under test.
const NAME = '[^\\s="\\]]{1,32}';
const TIME = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:Z|[+-]\\d\\d:\\d\\d)";
const ELEMENT = `\\[${NAME}(?: ${NAME}="(?:[^"\\\\]|\\\\.)*")*\\]`;
const WELL_FORMED = new RegExp(`^<(?:0|[1-9]\\d*)>1 ${TIME} (?:\\S+ ){4}(?:-|(?:${ELEMENT})+)(?: .*)?$`);

describe.skipIf(!hasCorpus)("syslog", () => {
  const modules = testFormat("syslog");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatSyslog, FormatError } = modules.lenient;
    const values = fc.record({
      facility: fc.nat(24),
      severity: fc.nat(8),
      hostname: fc.constantFrom(undefined, "h", "--", "[a]", "-", "a b", "h".repeat(256)),
      structuredData: fc.array(hostile, { minLength: 1 }).map((all) => new Map([["id", new Map([["name", all]])]])),
      message: fc.option(hostile, { nil: undefined }),
    });
    for (const value of fc.sample(values, { seed: 1, numRuns: 400 })) {
      const isSendable = value.facility < 24 && value.severity < 8 && !/^-$| |h{256}/.test(value.hostname);
      if (isSendable) expect(modules.strict.parseSyslog(formatSyslog(value))).toEqual(value);
      else expect(() => formatSyslog(value)).toThrow(FormatError);
    }
  });

  test("a message beyond ASCII is written with a byte-order mark", () => {
    expect(modules.lenient.formatSyslog({ facility: 1, severity: 5, message: "é" })).toBe("<13>1 - - - - - - \uFEFFé");
  });

  test("it agrees with nsyslog-parser, but where RFC 5424 says otherwise", () => {
    const ours = (input: string) => {
      const { facility, severity, timestamp, structuredData, message, ...names } = modules.lenient.parseSyslog(input);
      // The library keeps a parameter's last value.
      const elements = [...structuredData].map(([$id, parameters]) => ({
        $id,
        ...Object.fromEntries([...parameters].map(([name, all]) => [name, all.at(-1)])),
      }));
      return [
        facility,
        severity,
        new Date(timestamp),
        Object.values(names).map((name) => name ?? "-"),
        elements,
        message,
      ];
    };
    const theirs = (input: string) => {
      const entry = parseByLibrary(input, { cef: false, leef: false, fields: false });
      const { type, facilityval, levelval, ts, host, appName, pid, messageid, structuredData, message } = entry;
      if (type === "RFC5424")
        return [facilityval, levelval, ts, [host, appName, pid, messageid], structuredData, message];
    };
    reseed();
    expectAgreement(damaged(pick(...times(500, syslogLine))), ours, theirs, {
      "6: the library guesses at a malformed message": (input, ours) => !ours && !WELL_FORMED.test(input),
      "6.3.2: an element comes once": (input, ours) => !ours && /(\[\S+ ).*\1/.test(input),
      "6: a field of the header may hold any visible character": (_, ours) => ours && /[^\w.-]/.test(ours[3].join("")),
      "6.3.3: a backslash, a blank or punctuation is part of a name or value": (input, ours) =>
        ours && WELL_FORMED.test(input) && /\[[^\]]*(?:[\\,;*]|="[^"]*[ =])/.test(input),
      "6.3.5 and 6.4: all after the blank is the message, brackets and blanks too": (_, ours) =>
        /^[[ ]| $/.test(ours?.[5] ?? ""),
    });
  });
});
