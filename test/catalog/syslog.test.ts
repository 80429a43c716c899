import fc from "fast-check";
import parseByLibrary from "nsyslog-parser";
import { describe, expect, test } from "vitest";
import { syslogLine } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { testFormat } from "./support.js";

const hostile = fc.string({ unit: fc.constantFrom(...'a "\\][=-\n\0é😀\uFEFF'), maxLength: 6 });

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

  test("it agrees with nsyslog-parser, which keeps one value of a parameter and takes an element twice", () => {
    reseed();
    for (const input of times(1000, syslogLine)) {
      const ours = modules.lenient.tryParseSyslog(input);
      expect(ours === undefined, input).toBe(/(\[\S+ ).*\1/.test(input));
      if (!ours) continue;
      const theirs = parseByLibrary(input, { cef: false, leef: false, fields: false });
      const { facility, severity, timestamp, hostname, appName, procId = "-", msgId = "-", message } = ours;
      const structuredData = [...ours.structuredData].map(([$id, parameters]) => ({
        $id,
        ...Object.fromEntries([...parameters].map(([name, all]) => [name, all.at(-1)])),
      }));
      expect(theirs, input).toMatchObject({
        ...{ facilityval: facility, levelval: severity, ts: new Date(timestamp), host: hostname },
        ...{ appName, pid: procId, messageid: msgId, structuredData, message },
      });
    }
  });
});
