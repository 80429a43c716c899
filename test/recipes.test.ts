// The pages of docs/recipes, built from their own files. A recipe's `main.ts` must print what its page shows.

import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { Readable } from "node:stream";
import ts from "typescript";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasCorpus } from "./support/corpus.js";
import { dataRecords } from "./support/data.js";
import { checkout, freshFolder } from "./support/files.js";
import { thrown } from "./support/generated.js";
import { buildRecipe } from "./support/recipes.js";

const NAMES = readdirSync(join(checkout, "docs/recipes")).map((file) => file.replace(".md", ""));

const request = (line, fields, body = "") => `${[line, ...fields].join("\r\n")}\r\n\r\n${body}`;
const post = (fields, body = "", version = "1.1") => request(`POST /a HTTP/${version}`, ["Host: x", ...fields], body);
const CHUNKED = "Transfer-Encoding: chunked";
const ONE_CHUNK = "1\r\nz\r\n0\r\n\r\n";
const NEXT = request("GET /next HTTP/1.1", ["Host: x"]);

/** What a connection is sent before `NEXT`, and the requests read from it: each its target and its body. */
const CONNECTIONS = {
  "a chunked body": [
    post(["Name: \xe9", CHUNKED], "3;x=y\r\n\xff\r\n\r\n0\r\nSum: 1\r\n\r\n"),
    ["/a\xff\r\n", "/next"],
  ],
  "a counted body": [post(["content-length: 03 "], "\xff\r\n"), ["/a\xff\r\n", "/next"]],
  "a length of zero": [post(["Content-Length: 0"]), ["/a", "/next"]],
  "a request inside a body": [post([`Content-Length: ${NEXT.length}`]), [`/a${NEXT}`]],
  "empty lines": [`\r\n${post([])}\r\n\r\n`, ["/a", "/next"]],
  "an empty Host": [request("GET /a HTTP/1.1", ["Host:"]), ["/a", "/next"]],
  "Connection: close": [post(["Connection: a, Close"]), ["/a"]],
  "HTTP/1.0": [request("GET /a HTTP/1.0", []), ["/a"]],
  "HTTP/1.0 with keep-alive": [post(["Connection: keep-alive"], "", "1.0"), ["/a", "/next"]],
  "both framings": [post([CHUNKED, "Content-Length: 5"], ONE_CHUNK), []],
  "two lengths": [post(["Content-Length: 0", "Content-Length: 1"]), []],
  "a signed length": [post(["Content-Length: +0"]), []],
  "an empty length": [post(["Content-Length:"]), []],
  "a length past the end": [post(["Content-Length: 999"]), []],
  "a coding after chunked": [post([`${CHUNKED}, gzip`], ONE_CHUNK), []],
  "a chunk longer than its size": [post([CHUNKED], "1\r\nzz\r\n0\r\n\r\n"), []],
  "a blank before a colon": [post(["Content-Length : 0"]), []],
  "a folded line": [post(["Name: a", " b"]), []],
  "a bare LF": [post(["Name: a\nContent-Length: 0"]), []],
};

/** Here `node:http` is no judge: it reads on after some of them, against RFC 9112. */
const REFUSED = {
  "no Host": request("GET /a HTTP/1.1", []),
  "two Hosts": post(["Host: y"]),
  "an invalid Host": request("GET /a HTTP/1.1", ["Host: x@y"]),
  "HTTP/1.0 with a coding": post([CHUNKED, "Connection: keep-alive"], ONE_CHUNK, "1.0"),
  "HTTP/2.0": post([], "", "2.0"),
};

/** The requests that `node:http` reads whole from these bytes. */
async function readByNode(text) {
  const seen = [];
  const server = createServer((message, response) => {
    seen.push(message);
    message.setEncoding("latin1").on("data", (chunk) => (message.body = (message.body ?? "") + chunk));
    message.on("end", () => response.end());
  });
  onTestFinished(() => server.close());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  await new Promise((resolve) =>
    connect(server.address().port, "127.0.0.1").end(text, "latin1").resume().on("close", resolve),
  );
  return seen.filter(({ complete }) => complete).map((message) => message.url + (message.body ?? ""));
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
    const { page, errata, report, bundle } = recipes[name];
    for (const [path] of errata) expect(page, "the config keeps the errata that add wrote").toContain(`"${path}"`);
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

  /** The requests that the recipe reads from chunks of one size, and the error that stopped it. */
  async function readByRecipe(text, size = text.length) {
    recipes.http.requests ??= recipes.http.load("requests.ts").requests;
    const chunks = text.match(new RegExp(`.{1,${size}}`, "gs")).map((chunk) => Buffer.from(chunk, "latin1"));
    const read = [];
    try {
      for await (const { target, body } of recipes.http.requests(Readable.from(chunks)))
        read.push(target + body.toString("latin1"));
      return { read };
    } catch (error) {
      return { read, error };
    }
  }

  test.each(Object.entries(CONNECTIONS))(
    "HTTP: %s is read as by node:http, however it is cut",
    async (_, [text, read]) => {
      const expected = read.length > 0 ? { read } : { read, error: expect.any(Error) };
      for (const size of [1, 7, 1000]) expect(await readByRecipe(text + NEXT, size)).toEqual(expected);
      expect(await readByNode(text + NEXT)).toEqual(read);
    },
  );

  test.each(Object.entries(REFUSED))("HTTP: %s is refused", async (_, text) => {
    expect(await readByRecipe(text + NEXT)).toEqual({ read: [], error: expect.any(Error) });
  });

  test("HTTP: a connection may end after an empty line or CONNECT, but not within a body", async () => {
    expect(await readByRecipe(`${NEXT}\r\n`)).toEqual({ read: ["/next"] });
    expect(await readByRecipe(request("CONNECT x:1 HTTP/1.1", ["Host: x:1"], NEXT))).toEqual({ read: ["x:1"] });
    expect((await readByRecipe(post([CHUNKED]))).error.message).toContain("missing");
    expect((await readByRecipe(post([CHUNKED], "5\r\nab"))).error).toMatchObject({ name: "ParseError", offset: 5 });
  });

  test("IMAP's greetings are replies", () => {
    const greetings = ["OK [CAPABILITY IMAP4rev2] ready", "PREAUTH [ALERT] as me", "BYE busy"];
    const { parseReply } = recipes.imap.load();
    const kinds = greetings.map((text) => parseReply(`* ${text}\r\n`).kind);
    expect(kinds).toEqual(["response-data", "preauth", "response-data"]);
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
