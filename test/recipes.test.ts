// The pages of docs/recipes, built from their own files. A recipe's `main.ts` must print what its page shows.

import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import ts from "typescript";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasCorpus } from "./support/corpus.js";
import { dataPath, dataRecords, dataSource } from "./support/data.js";
import { checkout, freshFolder } from "./support/files.js";
import { thrown } from "./support/generated.js";
import { buildRecipe } from "./support/recipes.js";

const NAMES = readdirSync(join(checkout, "docs/recipes")).map((file) => file.replace(".md", ""));

/** A value as the test suite of Structured Fields writes it. */
function asInSuite(value) {
  if (value instanceof Map) return [...value].map(([key, member]) => [key, asInSuite(member)]);
  if (Array.isArray(value)) return value.map(asInSuite);
  if (value?.seconds !== undefined) return { __type: "date", value: value.seconds };
  if (value instanceof Uint8Array) return { __type: "binary", value: base32(value) };
  if (typeof value !== "object") return value;
  if (value.parameters) return [asInSuite(value.value), asInSuite(value.parameters)];
  return value.token ? { __type: "token", value: value.token } : { __type: "displaystring", value: value.text };
}

function base32(bytes) {
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const digit = (five) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[Number.parseInt(five.padEnd(5, "0"), 2)];
  const text = (bits.match(/.{1,5}/g) ?? []).map(digit).join("");
  return text.padEnd(Math.ceil(text.length / 8) * 8, "=");
}

describe.skipIf(!hasCorpus)("recipes", () => {
  const recipes = {};
  let root: string;
  beforeAll(async () => {
    root = freshFolder();
    for (const name of NAMES) recipes[name] = await buildRecipe(name, join(root, name));
  });
  afterAll(() => rmSync(root, { recursive: true }));

  test.each(NAMES)("%s runs as shown", (name) => {
    const { page, report, bundle } = recipes[name];
    expect(report.diagnostics).toEqual([]);
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], {
      input: bundle("main.ts"),
      encoding: "utf8",
      timeout: 30_000,
    });
    const wrote = report.changed.map((path) => `wrote ${path.split(/[\\/]/).at(-1)}\n`).join("");
    expect(/^```console\n(.*?)^```$/ms.exec(page)[1]).toBe(
      `$ abnf2ts generate\n${wrote}$ npx tsx main.ts\n${stdout}${stderr}`,
    );
  });

  test("all pass the type check", () => {
    const program = ts.createProgram(
      NAMES.map((name) => join(root, name, "main.ts")),
      {
        strict: true,
        noUncheckedIndexedAccess: true,
        module: ts.ModuleKind.NodeNext,
        lib: ["lib.es2022.d.ts"],
        types: ["node"],
        typeRoots: [join(checkout, "node_modules/@types")],
        skipLibCheck: true,
      },
    );
    const errors = ts.getPreEmitDiagnostics(program);
    expect(errors.map((error) => ts.formatDiagnostic(error, ts.createCompilerHost({})))).toEqual([]);
  });

  test("Structured Fields pass the parsing cases", () => {
    const { tryParseList, tryParseDictionary, tryParseItem } = recipes["structured-fields"].load();
    const parsers = { list: tryParseList, dictionary: tryParseDictionary, item: tryParseItem };
    const cases = readdirSync(dataPath("structured-fields"))
      .filter((file) => file.endsWith(".json"))
      .flatMap((file) => JSON.parse(dataSource(`structured-fields/${file}`).text));
    for (const { name, raw, header_type: type, expected, can_fail: mayFail } of cases) {
      const value = parsers[type](raw.join(", "));
      if (value !== undefined || !mayFail) expect.soft(asInSuite(value), name).toEqual(expected);
    }
    expect(cases.length).toBeGreaterThan(1500);
  });

  test("JSON has the values of JSON.parse", () => {
    const { tryParseJsonText } = recipes.json.load();
    const inputs = [...dataRecords("suites/json.jsonl").map(({ input }) => input), '{"__proto__":{"a":"/"}}'];
    for (const input of inputs) {
      const expected = thrown(() => JSON.parse(input)) ? undefined : JSON.parse(input);
      expect.soft(tryParseJsonText(input), input.slice(0, 40)).toStrictEqual(expected);
    }
    expect(inputs.length).toBeGreaterThan(250);
    expect(tryParseJsonText("[".repeat(100_000) + "]".repeat(100_000)).length).toBe(1);
  });

  test("timestamps know the leap years", () => {
    const { tryParseDateTime } = recipes.timestamps.load();
    const dates = ["2000-02-29", "2024-02-29", "1900-02-29", "2023-02-29", "2024-04-31", "2024-13-01", "2024-01-00"];
    expect(dates.filter((date) => tryParseDateTime(`${date}T00:00:00Z`))).toEqual(dates.slice(0, 2));
  });

  test("HTTP requests are the same however they are cut, and doubtful framing is refused", async () => {
    const { requests } = recipes.http.load("requests.ts");
    const read = async (text, size = text.length) => {
      const chunks = text.match(new RegExp(`.{1,${size}}`, "gs")).map((chunk) => Buffer.from(chunk, "latin1"));
      const all = [];
      for await (const { target, body } of requests(Readable.from(chunks))) all.push([target, body?.toString("hex")]);
      return all;
    };
    const post = "POST /a HTTP/1.1\r\nName: \xe9\r\nTransfer-Encoding: chunked\r\n";
    const text = `${post}\r\n3;x=y\r\n\xff\r\n\r\n0\r\nSum: 1\r\n\r\nGET /b HTTP/1.1\r\n\r\n`;
    for (const size of [1, 7, text.length]) {
      expect(await read(text, size)).toEqual([
        ["/a", "ff0d0a"],
        ["/b", undefined],
      ]);
    }
    await expect(read(`${post}Content-Length: 5\r\n\r\n0\r\n\r\n`)).rejects.toThrow("Only chunked");
    await expect(read(`${post}\r\n`)).rejects.toThrow("missing");
    await expect(read(`${post}\r\n5\r\nab`)).rejects.toMatchObject({ name: "ParseError", offset: 5 });
  });

  test("IMAP responses stream far beyond what the reader may hold", () => {
    const { createReplyReader, isReply } = recipes.imap.load();
    const body = Buffer.from("\xff)\r\n* 2 EXPUNGE\r\n".repeat(10), "latin1");
    const reply = Buffer.concat([Buffer.from(`* 1 FETCH (BODY[] {${body.length}}\r\n`), body, Buffer.from(")\r\n")]);
    const reader = createReplyReader({ maxLength: reply.length });
    for (let count = 0; count < 1000; count++) {
      reader.push(reply.subarray(0, count % reply.length));
      expect(reader.read()).toBeUndefined();
      reader.push(reply.subarray(count % reply.length));
      const [{ msgAttStatic }] = reader.read().responseData.messageData.msgAtt.items;
      expect(body.equals(msgAttStatic.nstring)).toBe(true);
    }
    expect(reader.rest()).toHaveLength(0);
    expect(isReply("* 1 FETCH (BODY[] {999}\r\nabc)\r\n")).toBe(false);
  });
});
