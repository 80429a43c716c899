// Engine code that several grammars share can turn polymorphic, and so slow, once all of them have run.

import { isIriReference, parseIriReference } from "../../../generated/lib/iri/index.js";
import { isUriReference, parseUriReference } from "../../../generated/lib/uri/index.js";
import { hasData } from "../../support/data.js";
import { foreignWord, jsonDocument, seededUrls, urls } from "../inputs.js";
import { race, type Timing } from "../measure.js";
import { printComparisons, skip } from "../report.js";
import { matchingCases, ourParser, SUBJECTS } from "../subjects.js";

async function runOtherGrammars() {
  race(seededUrls(2000, foreignWord), { isIriReference, parseIriReference });
  if (!hasData) return skip("Running grammars other than the URI's and the IRI's");
  for (const suite of ["email", "toml", "jsonpath"] as const) {
    const inputs = matchingCases(suite).map(({ input }) => input);
    race(inputs, await ourParser(SUBJECTS[suite]));
  }
}

export async function manyGrammars() {
  const list = urls();
  const document = [jsonDocument(100_000, 2)];
  const json = hasData && (await ourParser(SUBJECTS.json));
  const measure = (): Record<string, Timing> => ({
    ...race(list, { isUriReference, parseUriReference }),
    ...(json && race(document, { isJsonText: json.is, parseJsonText: json.parse })),
  });

  const before = measure();
  await runOtherGrammars();
  const timings = measure();
  const names = Object.keys(before);
  for (const name of names) timings[`${name}, before`] = before[name];
  printComparisons(
    "After other grammars have run in the same process, against before. These rounds cannot be interleaved.",
    timings,
    names.map((name) => [name, `${name}, before`, { within: 1.2 }]),
  );
}
