import { hasData } from "../../support/data.js";
import { moduleOf } from "../../support/generated.js";
import { dhallBindings, dhallStrings } from "../formats.js";
import { printGrowth, type Sizes, type Workload } from "../growth.js";
import { commentedAddress, flat, jsonDocument, tomlDocument } from "../inputs.js";
import { race } from "../measure.js";
import { generatePublished, PUBLISHED } from "../published.js";
import { figure, note, outcome, printTable, skip } from "../report.js";
import { ourParser, SUBJECTS } from "../subjects.js";

const DEPTH = 100_000;

const nested = (open: string, close: string) => open.repeat(DEPTH) + close.repeat(DEPTH);

export async function growth() {
  if (!hasData) return skip("Growth on JSON, TOML and mail addresses");
  const json = await ourParser(SUBJECTS.json);
  const toml = await ourParser(SUBJECTS.toml);
  const email = await ourParser(SUBJECTS.email);

  const sizes: Sizes = [500_000, 5_000_000];
  printGrowth(
    [
      { title: "JSON", make: (length) => jsonDocument(length, 2), functions: json },
      { title: "JSON, one run of blanks", make: (length) => flat(`[[],${" ".repeat(length)}{}]`), functions: json },
      { title: "TOML", make: tomlDocument, functions: toml },
      { title: "addr-spec, full of comments", make: commentedAddress, functions: email },
    ].map((workload) => ({ ...workload, sizes })),
  );

  const deep = [
    ["JSON arrays", nested("[", "]"), json],
    ["TOML arrays", `a = ${nested("[", "]")}`, toml],
    ["addr-spec comments", `${nested("(", ")")}a@b`, email],
  ] as const;
  note(`Nesting ${figure(DEPTH)} deep.`);
  printTable(
    ["input", "is, ms", "parse, ms", "target", "result"],
    deep.map(([title, text, functions]) => {
      const timings = Object.values(race([flat(text)], functions));
      const cells = timings.map((ns) => figure(typeof ns === "number" ? ns / 1e6 : ns));
      return [title, ...cells, "a verdict and a parse", outcome(timings.every(Number.isFinite))];
    }),
  );
}

/** A run of letters can be cut in many ways, and none of them takes the last character. */
async function countedRepeat(body: string): Promise<Workload> {
  const { isRun, tryParseRun } = await moduleOf(`run = ${body}`, { rules: ["run"] });
  return {
    title: `\`${body}\`, on a run that ends in \`!\``,
    sizes: [10_000, 100_000],
    make: (length) => flat(`${"a".repeat(length - 1)}!`),
    functions: { is: (text) => !isRun(text), tryParse: (text) => !tryParseRun(text) },
  };
}

/** Everyday input, for grammars that can read it in very many ways. */
export async function ambiguousGrowth() {
  const workloads = [await countedRepeat("*( 1*10000ALPHA [ SP ] )"), await countedRepeat('*100000( "a" / "aa" )')];
  if (PUBLISHED.dhall.available) {
    const functions = await generatePublished(PUBLISHED.dhall);
    workloads.push(
      { title: "Dhall, 400 and 4,000 `let`s after comments", sizes: [400, 4000], make: dhallBindings, functions },
      { title: "Dhall, 300 and 3,000 `''` strings", sizes: [300, 3000], make: dhallStrings, functions },
    );
  } else skip("Dhall's grammar");
  printGrowth(workloads);
}
