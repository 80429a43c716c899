import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { testCases } from "../../generator/cli/cases/test.js";
import { listFiles } from "../../generator/cli/files.js";
import { generate } from "../../generator/cli/generate.js";
import { add } from "../../generator/cli/rfcs/add.js";
import { checkErrata } from "../../generator/cli/rfcs/errata.js";
import { type Files, freshFolder, writeFiles } from "../support/files.js";
import { runSource } from "../support/generated.js";

/** A made-up RFC. Paragraphs are its sections' text, and the references are given by number. */
export function rfc(number: number, body: string, { normative = [], informative = [], head = "" } = {}) {
  const list = (numbers) =>
    numbers.map((cited) => `   [RFC${cited}]  Author, A., "Title", RFC ${cited}, May 2020.\n\n`).join("");
  const text =
    `Request for Comments: ${number}\n${head}\n\n1.  Formal Syntax\n\n${body.replace(/^(?!\d\.|$)/gm, "   ")}\n\n` +
    `8.  Normative References\n\n${list(normative)}9.  Informative References\n\n${list(informative)}`;
  return { [`rfc${number}.txt`]: text };
}

export const erratum = (id: number, number: number, original: string, corrected: string, status = "Verified") => ({
  errata_id: String(id),
  "doc-id": `RFC${number}`,
  errata_status_code: status,
  section: "1",
  orig_text: original,
  correct_text: corrected,
});

export const feed = (...records) => ({ "errata.json": JSON.stringify(records) });

/** An empty project, and a folder of RFCs beside it that is the source unless another is named. */
export function newProject(published: Files = {}, own: Files = {}) {
  const root = freshFolder();
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  vi.stubEnv("XDG_CACHE_HOME", join(root, "cache"));
  const [from, folder] = [join(root, "published"), join(root, "project")];
  const config = join(folder, "abnf2ts.config.json");
  writeFiles(from, { ...feed(), ...published });
  writeFiles(folder, own);
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  return {
    read,
    write: (files: Files) => writeFiles(folder, files),
    publish: (files: Files) => writeFiles(from, files),
    /** Every file, with its text. */
    snapshot: () => Object.fromEntries((existsSync(folder) ? listFiles(folder) : []).map((name) => [name, read(name)])),
    add: (number: number, options = {}) => add({ rfc: number, from, config, ...options }),
    addFile: (name: string) => add({ file: join(folder, name), from, config }),
    test: () => testCases({ config }),
    errata: (options = {}) => checkErrata({ from, config, ...options }),
    generate: (options = {}) => generate({ config, ...options }),
    module: (number: number) => runSource(read(`generated/rfc${number}.ts`)),
  };
}

/** A server on this machine, for the length of one test. Gives its URL and the paths that it has been asked for. */
export async function serve(listener: RequestListener) {
  // Whatever proxy this machine has is kept out of it.
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "127.0.0.1");
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    listener(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.closeAllConnections();
    server.close();
  });
  return { from: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, requests, server };
}
