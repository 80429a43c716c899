import * as hyperjump from "@hyperjump/uri";
import { isIriReference, parseIriReference } from "../../../generated/lib/iri/index.js";
import { hasData } from "../../support/data.js";
import { foreignWord, jsonDocument, seededUrls } from "../inputs.js";
import { acceptedBy, race } from "../measure.js";
import { describeInputs, printComparisons, skip } from "../report.js";
import { compareJson } from "./grammars.js";

export async function nonAscii() {
  const peers = {
    "@hyperjump/uri is": hyperjump.isIriReference,
    "@hyperjump/uri parse": hyperjump.parseIriReference,
    "new URL": (iri: string) => new URL(iri),
  };
  const iris = acceptedBy(seededUrls(5000, foreignWord), ...Object.values(peers));
  printComparisons(
    describeInputs("Seeded IRIs in many scripts", iris),
    race(iris, { isIriReference, parseIriReference, ...peers }),
    [
      ["isIriReference", "@hyperjump/uri is", null],
      ["parseIriReference", "@hyperjump/uri parse", null],
      ["parseIriReference", "new URL", null],
    ],
  );
  if (!hasData) return skip("JSON in many scripts");
  await compareJson({ "Seeded JSON records in many scripts": [jsonDocument(230_000, 2, foreignWord)] });
}
