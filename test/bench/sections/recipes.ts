// The pages of docs/recipes, built from their own files, against the libraries that they replace.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { HTTPParser } from "http-parser-js";
import { corpusSource, hasCorpus } from "../../support/corpus.js";
import { dataSource } from "../../support/data.js";
import { freshFolder } from "../../support/files.js";
import { abnf, generateModule } from "../../support/generated.js";
import { buildRecipe, recipeFiles } from "../../support/recipes.js";
import * as formats from "../formats.js";
import { jsonDocument, repeatTo, times } from "../inputs.js";
import { race, sprint } from "../measure.js";
import { figure, note, outcome, perCharacter, printComparisons, printTable, skip } from "../report.js";
import { inputsOf } from "../rows/rows.js";

const PACKET = 1_500;
const BLOCK = 16_384;
const MEGABYTE = 1_000_000;

/** As plain ES modules. In a bundle, constants become variables, which V8 does not fold. */
async function load(name: string) {
  const folder = freshFolder();
  try {
    await buildRecipe(name, folder);
    buildSync({ absWorkingDir: folder, entryPoints: ["*.ts"], outdir: ".", target: "es2022" });
    return { ...(await import(pathToFileURL(join(folder, "parser.js")).href)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function cut(bytes: Buffer, size: number): Buffer[] {
  return times(Math.ceil(bytes.length / size), (index) => bytes.subarray(index * size, (index + 1) * size));
}

/** Gives the number of matches. */
function readAll(reader, chunks: Iterable<unknown>, prepare = (chunk) => chunk): number {
  let count = 0;
  for (const chunk of chunks) {
    reader.push(prepare(chunk));
    while (reader.read() !== undefined) count++;
  }
  return count;
}

export async function recipeValues() {
  if (!hasCorpus) return skip("each recipe");
  note("A time here is the first decile of many short passes.");
  const { parseJsonText } = await load("json");
  const texts = inputsOf("json");
  const timings = sprint(texts, { parseJsonText, "JSON.parse": (text) => JSON.parse(text) });
  printComparisons(
    "JSON, to values.",
    timings,
    [["parseJsonText", "JSON.parse", { within: 2.5 }]],
    perCharacter(texts),
  );
}

export async function recipeStreams() {
  if (!hasCorpus) return skip("each recipe");
  const http = await load("http");
  const heads = times(500, formats.browserRequest);
  const asLatin1 = (chunk: Buffer) => chunk.toString("latin1");
  againstHttpParser(heads, (chunks) => readAll(http.createHeadReader(), chunks, asLatin1));
  againstParse("HTTP heads, on a table", heads, http.parseHead, http.createHeadReader);

  const imap = await load("imap");
  const replies = repeatTo(64_000, formats.imapReply).map((text) => Buffer.from(text));
  againstParse("IMAP responses, on a table", replies, imap.parseReply, imap.createReplyReader);
  const general = await generateModule({
    grammar: corpusSource(9051),
    imports: [corpusSource(3629)],
    patches: [abnf(recipeFiles("imap")["literals.abnf"])],
    rules: ["reply"],
    with: ["stream"],
    engine: "general",
  });
  againstParse(
    "IMAP responses, on the general engine",
    replies.map(String),
    general.parseReply,
    general.createReplyReader,
  );
  levelMemory(imap.createReplyReader);
  await byteByByte();
}

function againstHttpParser(heads: string[], reader: (chunks: Buffer[]) => number) {
  function peer(chunks: Buffer[]): number {
    const parser = new HTTPParser(HTTPParser.REQUEST);
    let count = 0;
    parser[HTTPParser.kOnHeadersComplete] = () => void count++;
    for (const chunk of chunks) parser.execute(chunk);
    return count;
  }
  const chunks = cut(Buffer.from(heads.join("")), PACKET);
  const timings = sprint([chunks], { reader, "http-parser-js": peer }, (count) => count === heads.length);
  printComparisons("Pipelined heads in chunks of 1,500 bytes.", timings, [["reader", "http-parser-js", 2]], {
    unit: "ns a head",
    per: heads.length,
  });
}

function againstParse(title: string, messages: (string | Buffer)[], parse, createReader) {
  const chunks = cut(Buffer.concat(messages.map((message) => Buffer.from(message))), BLOCK);
  const contenders = {
    reader: () => readAll(createReader(), chunks),
    parse: () => messages.reduce((count, message) => count + (parse(message) ? 1 : 0), 0),
  };
  const timings = sprint([undefined], contenders, (count) => count === messages.length);
  printComparisons(
    `${title}: bytes in chunks of 16 KB, against whole messages.`,
    timings,
    [["reader", "parse", { within: 1.5 }]],
    {
      unit: "ns a message",
      per: messages.length,
    },
  );
}

function levelMemory(createReader) {
  const replies = repeatTo(MEGABYTE, () => formats.imapReply(20_000));
  const chunks = cut(Buffer.from(replies.join("")), BLOCK);
  const reader = createReader();
  const rows = [];
  const start = performance.now();
  for (let read = 0, count = 0; rows.length < 4; ) {
    count += readAll(reader, chunks);
    read += chunks.reduce((sum, { length }) => sum + length, 0);
    if (read < (rows.length + 1) * 25 * MEGABYTE) continue;
    gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    rows.push([read / MEGABYTE, count, (performance.now() - start) / 1000, (heapUsed + arrayBuffers) / MEGABYTE]);
  }
  const growth = rows.at(-1)[3] - rows[0][3];
  note(
    "IMAP responses through one reader. Memory is level if the process grows by less than 1 MB after the first row.",
  );
  printTable(
    ["MB read", "responses", "s", "MB in use", "result"],
    rows.map((row) => [...row.map(figure), row === rows.at(-1) ? outcome(growth < 1) : ""]),
  );
}

/** If time is linear, a byte of a long match costs what one of a short match does. */
async function byteByByte() {
  for (const engine of [undefined, "general"] as const) {
    const { createJsonTextReader } = await generateModule({
      grammar: dataSource("rfc/rfc8259.txt"),
      rules: ["JSON-text"],
      with: ["stream"],
      engine,
    });
    const timings = {};
    for (const length of [4_000, 64_000]) {
      const chunks = cut(Buffer.from(jsonDocument(length, 0)), 1);
      const read = () => {
        const reader = createJsonTextReader();
        readAll(reader, chunks);
        reader.end();
        return reader.read();
      };
      timings[`${length / 1000} KB`] = (race([undefined], { read }).read as number) / chunks.length;
    }
    const title = `One JSON text, a byte at a time, on ${engine ? "the general engine" : "a table"}.`;
    printComparisons(title, timings, [["64 KB", "4 KB", { within: 2 }]], { unit: "ns a byte", per: 1 });
  }
}
