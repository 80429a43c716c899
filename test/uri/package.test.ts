import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasBrowser, launchBrowser } from "../support/browser.js";
import { checkout, freshFolder, writeFiles } from "../support/files.js";
import { succeed } from "../support/processes.js";

const project = freshFolder();
const installed = join(project, "node_modules/@abnf2ts/uri");
const tool = (name: string, ...args: string[]) => succeed(project, join(checkout, "node_modules/.bin", name), ...args);
let tarball: string;

beforeAll(async () => {
  writeFiles(project, { "package.json": '{ "type": "module" }' });
  tarball = (await succeed(project, "npm", "pack", "--silent", join(checkout, "generated"))).trim();
  await succeed(project, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
});
afterAll(() => rmSync(project, { recursive: true, force: true }));

const USE = `[uri.normalize("HTTP://h:80/a/../%7e"), iri.toIri("/%C3%A9"), ajv.formats.ipv6("::1")].join()`;
const RESULT = "http://h/~,/é,true";

function bundledSize(names: string) {
  const stdin = { contents: `export ${names} from "@abnf2ts/uri"`, resolveDir: project };
  const [output] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
  return gzipSync(output.contents, { level: 9 }).length;
}

describe.concurrent("the packed package", () => {
  test("has no dependencies, and a README and a licence", () => {
    const read = (name: string) => readFileSync(join(installed, name), "utf8");
    expect(read("package.json")).not.toMatch(/dependencies/i);
    expect(read("README.md")).toContain("# @abnf2ts/uri");
    expect(read("LICENSE.md")).toContain("MIT License");
  });

  test("passes publint", async () => {
    expect(await tool("publint", "run", tarball, "--strict")).toContain("All good");
  });

  test("passes attw", async () => {
    expect(await tool("attw", tarball)).toContain("No problems found");
  });

  test.each([
    ["--input-type=module", "await import"],
    ["--input-type=commonjs", "require"],
    // As in Jest, whose loader cannot require an ES module.
    ["--no-experimental-require-module", "require"],
  ])("loads with %s", async (flag, load) => {
    const loads = `uri = ${load}("@abnf2ts/uri"), iri = ${load}("@abnf2ts/uri/iri"), ajv = ${load}("@abnf2ts/uri/ajv")`;
    const script = `const ${loads}; process.stdout.write(${USE})`;
    expect(await succeed(project, "node", flag, "--eval", script)).toBe(RESULT);
  });

  test("is loaded once by a program that both imports and requires it, in Node and in a bundle", async () => {
    const contents = `import("@abnf2ts/uri").then(({ ParseError }) => console.log(ParseError === require("@abnf2ts/uri").ParseError))`;
    const [bundle] = buildSync({
      stdin: { contents, resolveDir: project },
      bundle: true,
      minify: true,
      write: false,
    }).outputFiles;
    for (const script of [contents, bundle.text])
      expect(await succeed(project, "node", "--eval", script)).toBe("true\n");
  });

  test("has types that Ajv and Fastify accept", async () => {
    writeFiles(project, {
      "use.ts": `
        import { parseUri, serialize } from "@abnf2ts/uri";
        import { addFormats, formats, uriResolver } from "@abnf2ts/uri/ajv";
        import { parseIriReference } from "@abnf2ts/uri/iri";
        import type { Ajv, Options } from ${JSON.stringify(join(checkout, "node_modules/ajv/dist/ajv.js"))};
        import Fastify from ${JSON.stringify(join(checkout, "node_modules/fastify/fastify.js"))};
        export const app = Fastify({ ajv: { plugins: [addFormats, [addFormats, { formats: ["uri"] }]] } });
        // @ts-expect-error: there is no such format
        export const wrong = (ajv: Ajv) => addFormats(ajv, { formats: ["url"] });
        export const options: Options = { formats, uriResolver };
        export const withFormats = (ajv: Ajv): Ajv => addFormats(ajv);
        export const plugins: ((ajv: Ajv) => Ajv)[] = [addFormats];
        export const text: string = serialize(parseUri("a:")) + parseUri("a:").scheme.length;
        // @ts-expect-error: a reference need not have a scheme
        parseIriReference("a").scheme.length;`,
    });
    const flags =
      "--strict --exactOptionalPropertyTypes --noEmit --module nodenext --lib es2022 --skipDefaultLibCheck".split(" ");
    expect(await tool("tsc", ...flags, "use.ts")).toBe("");
  });

  test("bundles isUri alone in 2 KB", () => expect(bundledSize("{ isUri }")).toBeLessThanOrEqual(2048));

  test("bundles parseUri alone in 6 KB", () => expect(bundledSize("{ parseUri }")).toBeLessThanOrEqual(6144));

  test("bundles whole in 12 KB", () => expect(bundledSize("*")).toBeLessThanOrEqual(12_288));

  test.skipIf(!hasBrowser)("runs in Chromium, unbundled", async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      await page.route("**/*", (route) => {
        const { pathname } = new URL(route.request().url());
        return route.fulfill(
          pathname === "/" ? { contentType: "text/html", body: "" } : { path: join(installed, pathname) },
        );
      });
      await page.goto("http://package.invalid/");
      const modules = 'Promise.all(["uri", "iri", "ajv"].map((name) => import("/lib/" + name + "/index.js")))';
      expect(await page.evaluate(`${modules}.then(([uri, iri, ajv]) => ${USE})`)).toBe(RESULT);
    } finally {
      await browser.close();
    }
  });
});
