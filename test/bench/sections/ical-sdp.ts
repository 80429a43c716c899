// Two large grammars of everyday formats, generated with no settings.

import { calendar, sessionDescription } from "../formats.js";
import { times } from "../inputs.js";
import { race } from "../measure.js";
import { generatePublished, PUBLISHED } from "../published.js";
import { figure, note, perCharacter, printTable, skip } from "../report.js";

export async function calendarsAndSessions() {
  const workloads = [
    [PUBLISHED.icalendar, "calendars of one event", times(20, () => calendar(1))],
    [PUBLISHED.icalendar, "a calendar of 100 events", [calendar(100)]],
    [PUBLISHED.sdp, "offers", times(100, sessionDescription)],
  ] as const;
  if (workloads.some(([grammar]) => !grammar.available)) return skip("Timing iCalendar and SDP");
  const parsers = new Map();
  const rows: string[][] = [];
  for (const [grammar, title, texts] of workloads) {
    if (!parsers.has(grammar)) parsers.set(grammar, await generatePublished(grammar));
    const { per } = perCharacter(texts);
    const cells = Object.values(race(texts, parsers.get(grammar))).map((ns) =>
      typeof ns === "number" ? ns / per : ns,
    );
    rows.push([grammar.title, title, ...[Math.round(per), ...cells].map(figure)]);
  }
  note("Nanoseconds for each character of seeded input.");
  printTable(["grammar", "input", "mean length", "`is`", "`parse`"], rows);
}
