// What RFCs print as examples gives the fields that they mean, with no settings.

import { describe, expect, test } from "vitest";
import { dhallBindings, dhallStrings } from "../bench/formats.js";
import { generatePublished, PUBLISHED } from "../bench/published.js";
import { corpusSource, hasCorpus } from "../support/corpus.js";
import { generateModule } from "../support/generated.js";

/** An RFC's text without its page breaks. */
const unpaged = (rfc) => corpusSource(rfc).text.replace(/\n+.*\[Page \d+\]\n\f\n?.*\n+/g, "\n");

/** A figure as it would be sent: no indentation, and CRLF. */
const sent = (figure, indentation) => figure.replace(new RegExp(`^${indentation}`, "gm"), "").replaceAll("\n", "\r\n");

/** The `text` of every object that a field of this name holds, at any depth. */
function textsOf(value, name) {
  if (typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, field]) =>
    key === name ? [field ?? []].flat().map((one) => one.text ?? one) : textsOf(field, name),
  );
}

describe.skipIf(!hasCorpus)("with no settings", () => {
  test("each calendar of RFC 5545 has the components that it prints", async () => {
    const { parse } = await generatePublished(PUBLISHED.icalendar);
    const figures = [...unpaged(5545).matchAll(/^( +)BEGIN:VCALENDAR\n.*?END:VCALENDAR\n/gms)];
    const calendars = figures.map(([figure, indentation]) => sent(figure, indentation).replaceAll("\r\n ", ""));
    expect(calendars).toHaveLength(7);
    const names = {
      eventc: "VEVENT",
      todoc: "VTODO",
      journalc: "VJOURNAL",
      freebusyc: "VFREEBUSY",
      timezonec: "VTIMEZONE",
      alarmc: "VALARM",
    };
    for (const calendar of calendars) {
      const result = parse(calendar);
      for (const [field, name] of Object.entries(names)) {
        expect(textsOf(result, field)).toEqual(
          calendar.match(new RegExp(`BEGIN:${name}\r\n.*?END:${name}\r\n`, "gs")) ?? [],
        );
      }
    }
  });

  test("Accept has weights", async () => {
    const { parseAccept } = await generateModule({ grammar: corpusSource(9110), rules: ["Accept"] });
    const result = parseAccept("text/*;q=0.3, text/plain;format=fixed;q=0.4, text/html;quality=1, */* ; Q=0");
    expect(textsOf(result, "qvalue")).toEqual(["0.3", "0.4", "0"]);
    expect(textsOf(result, "parameter")).toEqual(["format=fixed", "quality=1"]);
  });

  test("each field of the messages in Appendix A of RFC 5322 goes by its name", async () => {
    const { parseMessage } = await generateModule({ grammar: corpusSource(5322), rules: ["message"] });
    // The RFC prints a line of two spaces as "__".
    const figures = [...unpaged(5322).matchAll(/^ {3}----\n(.*?)^ {3}----\n/gms)];
    const messages = figures.map(([, figure]) => sent(figure.replace("__", "  "), "   "));
    expect(messages).toHaveLength(14);
    const names = {
      from: "From",
      to: "To",
      cc: "Cc",
      subject: "Subject",
      origDate: "Date",
      messageId: "Message-ID",
      received: "Received",
      resentFrom: "Resent-From",
      inReplyTo: "In-Reply-To",
    };
    for (const message of messages) {
      const result = parseMessage(message);
      const head = message.slice(0, message.indexOf("\r\n\r\n") + 2);
      for (const [field, name] of Object.entries(names)) {
        const obsolete = `obs${field[0].toUpperCase()}${field.slice(1)}`;
        const printed = head.match(new RegExp(`(?<=^|\\n)${name} *:.*\\r\\n(?: .*\\r\\n)*`, "g")) ?? [];
        expect
          .soft(textsOf(result, field).length ? textsOf(result, field) : textsOf(result, obsolete))
          .toEqual(printed);
      }
    }
  });

  test("everyday Dhall takes work in step with its length", async () => {
    const { files, rule } = PUBLISHED.dhall;
    const { parseCompleteDhallFile: parse, budget } = await generateModule({ ...files(), rules: [rule] });
    Object.assign(budget, { steps: 0, bytes: 2 ** 27 });
    for (const input of [dhallBindings(400), dhallStrings(300)]) expect(parse(input).text).toBe(input);
  });
});
