import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { checkout, freshFolder, writeFiles } from "../support/files.js";
import { eventually, run, succeed, whileRunning } from "../support/processes.js";
import { documented, installPacked } from "./project.js";

const root = freshFolder();
let project: string;
let command: string;

beforeAll(async () => {
  project = await installPacked(root);
  command = join(project, "node_modules/.bin/abnf2ts");
}, 300_000);
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Each JavaScript example begins with the name of its file. */
const examples = Object.fromEntries(documented("js").map((code) => [/^\/\/ (\S+)/.exec(code)![1], code]));
const [config] = documented("json");
const [startCommands, watchCommand, checkCommand] = documented("sh").map((code) =>
  code
    .trim()
    .split("\n")
    .map((line) => line.replace(/^npx abnf2ts /, "").split(" ")),
);

/** The name of its last field shows which edit a parser came from. */
const grammar = (field: string) =>
  `version = major "." minor [ "-" ${field} ]\nmajor = 1*DIGIT\nminor = 1*DIGIT\n${field} = 1*ALPHA\n`;
const BROKEN = grammar("tag").replace("minor = 1*DIGIT", "minor = 1*DIGITS");
const PLACE = 'version.abnf:3:11: error: rule "DIGITS" is not defined';

/** A folder with the files of docs/build.md, in the installed project but out of the sight of `init`. */
function application(name: string, ending = ".ts") {
  const folder = join(project, ".applications", name);
  writeFiles(folder, {
    ...examples,
    "package.json": '{ "type": "module" }',
    "abnf2ts.config.json": config.replace('.ts"', `${ending}"`),
    "version.abnf": grammar("tag"),
  });
  return {
    folder,
    edit: (text: string) => writeFiles(folder, { "version.abnf": text }),
    read: (path: string) => readFileSync(join(folder, path), "utf8"),
  };
}

const parsed = (field: string) => ({ text: "1.2-beta", major: "1", minor: "2", [field]: "beta" });

describe.concurrent("the installed package", () => {
  test("starts a project with init, and checks it", async () => {
    writeFiles(project, { "src/main.js": examples["src/main.js"] });
    for (const words of startCommands) await succeed(project, "npx", "--no", "abnf2ts", ...words);
    const written = JSON.parse(readFileSync(join(project, "abnf2ts.config.json"), "utf8"));
    expect(written).toEqual(JSON.parse(config));
    expect(existsSync(join(project, written.$schema))).toBe(true);

    expect(await run(project, command, ...checkCommand[0])).toMatchObject({ code: 0 });
    writeFiles(project, { "version.abnf": grammar("stage") });
    expect(await run(project, command, ...checkCommand[0])).toMatchObject({
      code: 1,
      output: expect.stringContaining("stale: src/generated/version.ts"),
    });
  });

  test("generates .ts, .js and .mjs modules that run, and its own exports have types", async () => {
    const { folder } = application("endings");
    for (const out of ["a.ts", "b.js", "c.mjs"]) {
      await succeed(folder, command, "generate", "version.abnf", "--out", out);
    }
    writeFiles(folder, {
      "use.ts": `
        import type { GenerateReport } from "abnf2ts";
        import { parseUri } from "abnf2ts/uri";
        import * as a from "./a.js";
        import * as b from "./b.js";
        import * as c from "./c.mjs";
        export type Changed = GenerateReport["changed"];
        const majors: string[] = [a, b, c].map(({ parseVersion }) => parseVersion("7.8").major);
        // @ts-expect-error: the tag is optional
        export const tag: string = c.parseVersion("7.8").tag;
        console.log(...majors, parseUri("http://example.com:80/").port);`,
    });
    const tsc = join(project, "node_modules/typescript/bin/tsc");
    await succeed(folder, "node", tsc, "--strict", "--module", "nodenext", "--skipLibCheck", "use.ts");
    expect(await succeed(folder, "node", "use.js")).toBe("7 7 7 80\n");
  });

  test("gives its URI functions and their types to a CommonJS project", async () => {
    const { folder } = application("commonjs");
    writeFiles(folder, {
      "use.cts": `
        import { formats } from "abnf2ts/ajv";
        import { toIri } from "abnf2ts/iri";
        import { parseUri } from "abnf2ts/uri";
        const scheme: string = parseUri("a:b").scheme;
        console.log(scheme, toIri("/%C3%A9"), formats.ipv6("::1"));`,
    });
    const flags = ["--module", "node16", "--skipDefaultLibCheck"];
    await succeed(folder, "node", join(project, "node_modules/typescript/bin/tsc"), ...flags, "use.cts");
    expect(await succeed(folder, "node", "--no-experimental-require-module", "use.cjs")).toBe("a /é true\n");
  });

  test("writes a page, leaves it alone when it is up to date, and replaces no other", async () => {
    const { folder, read } = application("page");
    const doc = (out: string) => run(folder, command, "doc", "version.abnf", "--out", out);
    expect(await doc("page.html")).toMatchObject({ code: 0, output: "wrote page.html\n" });
    expect(read("page.html")).toMatch(/<svg.*function parseVersion/s);
    expect(await doc("page.html")).toMatchObject({ code: 0, output: "page.html is up to date\n" });
    writeFiles(folder, { "index.html": "mine" });
    expect(await doc("index.html")).toMatchObject({ code: 2 });
    expect(read("index.html")).toBe("mine");
  });

  test("generates under --watch, through a broken edit", async () => {
    const { folder, edit, read } = application("watch");
    await whileRunning(folder, [command, ...watchCommand[0]], async (output) => {
      await eventually(() => expect(read("src/generated/version.ts")).toContain("tag: string"));
      edit(BROKEN);
      await eventually(() => expect(output()).toContain(PLACE));
      edit(grammar("stage"));
      await eventually(() => expect(read("src/generated/version.ts")).toContain("stage: string"));
    });
  });

  test("watches from a program, which ends once it closes the watcher", async () => {
    expect(await succeed(application("library").folder, "node", "watch.js")).toBe("[ 'src/generated/version.ts' ]\n");
  });
});

const tool = (path: string) => join(checkout, "node_modules", path);

/** What webpack's command does, which is a package of its own. */
const WEBPACK = `
  const compiler = require("webpack")(require("./webpack.config.cjs"));
  const done = (error, stats) => {
    console.log(error ?? stats.toString("errors-only"));
    process.exitCode = error || stats.hasErrors() ? 1 : 0;
  };
  if (process.argv.includes("--watch")) compiler.watch({}, done);
  else compiler.run(done);`;

describe.concurrent.each([
  { name: "Vite", ending: ".ts", args: [tool("vite/bin/vite.js"), "build"] },
  { name: "esbuild", ending: ".ts", args: ["build.js"] },
  { name: "Rollup", ending: ".js", args: [tool("rollup/dist/bin/rollup"), "--config"] },
  { name: "webpack", ending: ".js", args: ["-e", WEBPACK, "--"] },
])("the plugin for $name", ({ name, ending, args }) => {
  const runBundle = async (folder: string) => JSON.parse(await succeed(folder, "node", "dist/main.js"));

  test("generates a parser for the build, and fails it with the place of an error", async () => {
    const { folder, edit } = application(`${name} build`, ending);
    expect(await run(folder, "node", ...args)).toMatchObject({ code: 0, output: expect.not.stringMatching(/warn/i) });
    expect(await runBundle(folder)).toEqual(parsed("tag"));
    edit(BROKEN);
    expect(await run(folder, "node", ...args)).toMatchObject({ code: 1, output: expect.stringContaining(PLACE) });
  });

  test("rebuilds after each edit in watch mode, even if the first build failed", async () => {
    const { folder, edit, read } = application(`${name} watch`, ending);
    edit(BROKEN);
    await whileRunning(folder, [...args, "--watch"], async (output) => {
      await eventually(() => expect(output()).toContain(PLACE));
      for (const field of ["channel", "maturity"]) {
        // A bundler reports a build a moment before it watches the files again, so a save may need repeating.
        // Each one differs, since esbuild compares the contents of a file that is new.
        let saves = 0;
        await eventually(() => {
          edit(`${grammar(field)}; save ${++saves}\n`);
          return vi.waitFor(() => expect(read("dist/main.js")).toContain(field), 2000);
        });
        await eventually(async () => expect(await runBundle(folder)).toEqual(parsed(field)));
      }
    });
  });
});

describe.concurrent("Vite's dev server", () => {
  async function createServer(folder: string, server: object) {
    const vite = await import("vite");
    const plugin = await import(pathToFileURL(join(project, "node_modules/abnf2ts/dist/cli/plugin/vite.js")).href);
    const errors: string[] = [];
    const created = await vite.createServer({
      root: folder,
      configFile: false,
      plugins: [plugin.default({ config: join(folder, "abnf2ts.config.json") })],
      customLogger: { ...vite.createLogger("silent"), error: (message) => errors.push(message) },
      server: { middlewareMode: true, ws: false, ...server },
    });
    return { server: created, errors };
  }

  test("serves the parser of each edit, and outlives a broken one", async () => {
    const { folder, edit } = application("dev");
    const { server, errors } = await createServer(folder, {});
    const parse = async () => (await server.ssrLoadModule("/src/generated/version.ts")).parseVersion("1.2-beta");
    try {
      expect(await parse()).toEqual(parsed("tag"));
      edit(BROKEN);
      await eventually(() => expect(errors.join()).toContain(PLACE));
      edit(grammar("stage"));
      await eventually(async () => expect(await parse()).toEqual(parsed("stage")));
    } finally {
      await server.close();
    }
  });

  test("fails on a broken grammar if it watches nothing", async () => {
    const { folder, edit } = application("no watcher");
    edit(BROKEN);
    await expect(createServer(folder, { watch: null })).rejects.toThrow(PLACE);
  });
});
