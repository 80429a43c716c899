import { dataSource, hasData } from "../../support/data.js";
import { flat, foreignWord, jsonDocument, mailAddresses } from "../inputs.js";
import { acceptedBy, type Contender, race, warmUpLong } from "../measure.js";
import { describeInputs, figure, perCharacter, printComparisons, skip, type Target } from "../report.js";
import { type Case, matchingCases, ourParsers, peerParsers, SUBJECTS, type Subject } from "../subjects.js";

type Comparisons = [ours: string, peer: string, target: Target][];

/** The same language, with the alternatives in an order that suits ordered choice. */
const TOML_FOR_PEERS = `
expression = ws keyval ws [ comment ] / ws table ws [ comment ] / ws [ comment ]
key = dotted-key / simple-key
integer = hex-int / oct-int / bin-int / dec-int
unsigned-dec-int = digit1-9 1*( DIGIT / underscore DIGIT ) / DIGIT
`;

const againstBoth = (recognizing: Target, parsing: Target): Comparisons => [
  ["is", "Peggy", recognizing],
  ["is", "apg-lite", recognizing],
  ["parse", "Peggy", parsing],
  ["parse", "apg-lite", parsing],
];

/** Times each workload on those of its inputs that both peers accept. A plain string is for the subject's rule. */
async function compare(
  subject: Subject,
  workloads: Record<string, (Case | string)[]>,
  comparisons: Comparisons,
  others?: Record<string, Contender<Case>>,
) {
  const asCase = (item: Case | string) => (typeof item === "string" ? { rule: subject.rule, input: item } : item);
  const rules = [...new Set(Object.values(workloads).flatMap((items) => items.map((item) => asCase(item).rule)))];
  const ours = await ourParsers(subject, rules);
  const peers = await peerParsers(subject, rules);
  for (const [title, items] of Object.entries(workloads)) {
    const jobs = items.map(asCase).map(({ rule, input }) => ({ rule, input, ...ours.get(rule), ...peers.get(rule) }));
    const contenders = {
      is: (job) => job.is(job.input),
      parse: (job) => job.parse(job.input),
      Peggy: (job) => job.peggy(job.input),
      "apg-lite": (job) => job.apgLite(job.input),
      ...others,
    };
    const accepted = acceptedBy(jobs, contenders.Peggy, contenders["apg-lite"]);
    // Measured on OData, with its many start rules: Peggy's parser is twice as fast after two seconds as after half a second.
    warmUpLong(accepted, contenders.Peggy, rules.length > 1 ? 2500 : 500);
    const texts = accepted.map(({ input }) => input);
    const left = jobs.length - accepted.length;
    const caveat = left > 0 ? ` Left out: ${figure(left)} valid inputs that a peer rejects.` : "";
    printComparisons(
      describeInputs(title, texts) + caveat,
      race(accepted, contenders),
      comparisons,
      perCharacter(texts),
    );
  }
}

export async function json() {
  if (!hasData) return skip("RFC 8259's grammar");
  const workloads = {
    "Seeded records, indented": [jsonDocument(230_000, 2)],
    "Seeded records in many scripts, compact": [jsonDocument(230_000, 0, foreignWord)],
    "Errata feeds, mostly long strings": ["3261", "3986", "5322"].map((number) =>
      flat(dataSource(`errata/rfc${number}.json`).text),
    ),
  };
  const comparisons: Comparisons = [
    ["is", "Peggy", 15],
    ["is", "JSON.parse", { within: 3 }],
    ["is", "apg-lite", null],
    ["parse", "Peggy", 3],
    ["parse", "JSON.parse", null],
  ];
  await compare(SUBJECTS.json, workloads, comparisons, { "JSON.parse": ({ input }) => JSON.parse(input) });
}

export async function addrSpec() {
  if (!hasData) return skip("RFC 5322's grammar");
  const workloads = {
    "Seeded everyday addresses": mailAddresses(1000),
    "The suite's addresses": matchingCases("email"),
  };
  await compare(SUBJECTS.email, workloads, againstBoth(10, 2));
}

export async function toml() {
  if (!hasData) return skip("TOML's grammar");
  const workloads = {
    "The suite's documents, with four rules reordered for the peers": matchingCases("toml"),
  };
  await compare({ ...SUBJECTS.toml, peerPatch: TOML_FOR_PEERS }, workloads, againstBoth(10, 2));
}

export async function jsonPath() {
  if (!hasData) return skip("JSONPath's grammar");
  await compare(SUBJECTS.jsonpath, { "The suite's queries": matchingCases("jsonpath") }, againstBoth(10, 2));
}

export async function odata() {
  if (!hasData) return skip("OData's grammar");
  await compare(SUBJECTS.odata, { "The suite's inputs": matchingCases("odata") }, againstBoth(2, 2));
}
