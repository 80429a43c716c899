// RFC 5322's obsolete fields can hold line ends, so every line of a body might still belong to the header.

import { expect, test } from "vitest";
import { dataSource, hasData } from "../support/data.js";
import { generateModule, thrown } from "../support/generated.js";

const BODY = `${"QUJD".repeat(19)}\r\n`.repeat(20_000);

test.skipIf(!hasData)("a mail of 1.6 MB parses, or is refused at its last character, on a small budget", async () => {
  const { parseMessage, budget } = await generateModule({ grammar: dataSource("rfc/rfc5322.txt"), rules: ["message"] });
  // Less than a step for each character, and less memory than the mail has.
  Object.assign(budget, { steps: 1_000_000, stepsPerCharacter: 0, bytes: 1_000_000 });
  for (const to of ["b@example.net", "undisclosed-recipients"]) {
    const header = `From: a@example.com\r\nTo: ${to}\r\nSubject: hi\r\n`;
    const mail = `${header}\r\n${BODY}`;
    const { fields, body } = parseMessage(mail);
    expect([fields.text, body === BODY]).toEqual([header, true]);
    expect(thrown(() => parseMessage(`${mail}é`))).toMatchObject({ name: "ParseError", offset: mail.length });
  }
});
