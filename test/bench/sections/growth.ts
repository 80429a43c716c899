import { hasData } from "../../support/data.js";
import { printGrowth } from "../growth.js";
import { commentedAddress, flat, jsonDocument, tomlDocument } from "../inputs.js";
import { race } from "../measure.js";
import { figure, note, outcome, printTable, skip } from "../report.js";
import { ourParser, SUBJECTS } from "../subjects.js";

const DEPTH = 100_000;

const nested = (open: string, close: string) => open.repeat(DEPTH) + close.repeat(DEPTH);

export async function growth() {
  if (!hasData) return skip("Growth on JSON, TOML and mail addresses");
  const json = await ourParser(SUBJECTS.json);
  const toml = await ourParser(SUBJECTS.toml);
  const email = await ourParser(SUBJECTS.email);

  printGrowth(
    [1_000_000, 10_000_000],
    [
      { title: "JSON", make: (length) => jsonDocument(length, 2), functions: json },
      { title: "JSON, one run of blanks", make: (length) => flat(`[[],${" ".repeat(length)}{}]`), functions: json },
      { title: "TOML", make: tomlDocument, functions: toml },
      { title: "addr-spec, full of comments", make: commentedAddress, functions: email },
    ],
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
