// A rule with built-in conversions, against the same rule's plain fields.

import { generateModule } from "../../support/generated.js";
import { sprint } from "../measure.js";
import { figure, outcome, printTable, skip } from "../report.js";
import { inputsOf, ROWS } from "../rows/rows.js";

const each = (conversion: string, ...rules: string[]) => Object.fromEntries(rules.map((rule) => [rule, conversion]));

const MEDIA_TYPE = { ...each("lowercase", "type", "subtype", "parameter-name"), "parameter-value": "unquoted" };

const DATE_FIELDS = ["date-fullyear", "date-month", "date-mday", "time-hour", "time-minute", "time-second"];

/** `mapOf` finds the map in a result. */
const CASES = [
  {
    row: "date-time",
    values: { ...each("integer", ...DATE_FIELDS), "time-secfrac": "number" },
  },
  { row: "media-type", values: MEDIA_TYPE },
  {
    row: "media-type",
    values: { ...MEDIA_TYPE, parameters: { map: { key: "parameter-name", value: "parameter-value" } } },
    mapOf: (result) => result.parameters,
  },
  {
    row: "cookie",
    values: { "cookie-value": "unquoted", "cookie-string": { map: { key: "cookie-name", value: "cookie-value" } } },
    mapOf: (result) => result,
  },
  {
    row: "dictionary",
    values: { "sf-integer": "integer", "sf-decimal": "number", "sf-string": "unquoted", "sf-binary": "base64" },
  },
  { row: "csv", values: { field: "unquoted" } },
];

/** What making the maps alone takes. Each key is cut anew, as a parser's are, so that its hash is not known yet. */
function mapMaker(maps: Map<string, unknown>[]) {
  const keysOf = maps.map((map) => [...map.keys()].map((key) => ` ${key}`));
  let next = 0;
  return () => {
    const map = new Map();
    for (const key of keysOf[next++ % keysOf.length]) map.set(key.slice(1), key);
    return map;
  };
}

export async function conversions() {
  const rows: string[][] = [];
  for (const { row, values, mapOf } of CASES) {
    const { title, rule, make, available } = ROWS[row];
    if (!available) return skip("Timing conversions");
    const { input } = await make();
    const parserWith = async (settings) =>
      (await generateModule({ ...input, names: { [rule]: "It" }, ...settings })).parseIt;
    const [inputs, plain, valued] = [inputsOf(row), await parserWith({}), await parserWith({ values })];
    const ns = sprint(inputs, {
      plain,
      valued,
      ...(mapOf && { map: mapMaker(inputs.map((input) => mapOf(valued(input)))) }),
    });
    const names = [...new Set(Object.values(values).map((value) => (typeof value === "string" ? value : "map")))];
    const ratio = (ns.plain + (ns.map ?? 0)) / ns.valued;
    rows.push([
      title,
      names.join(", "),
      figure(ns.valued),
      figure(ns.plain),
      ns.map ? figure(ns.map) : "",
      figure(ratio),
      outcome(ratio >= 1),
    ]);
  }
  printTable(["rule", "conversions", "values, ns", "plain fields, ns", "the Map alone, ns", "ratio", "result"], rows);
}
