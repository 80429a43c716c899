import { execFile, spawn } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** Outside the checkout, and with a space in its path. */
export const freshFolder = () => realpathSync(mkdtempSync(join(tmpdir(), "abnf2ts test ")));

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 45_000, interval: 50 });

/** A user's environment: nothing of the test runner's, nor of the npm script that started it. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(?:VITEST|NODE_ENV|npm_package|npm_config_local_prefix)/.test(name),
    ),
  ),
  NO_COLOR: "1",
};

export function run(cwd: string, command: string, ...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; output: string }>((resolve) => {
    execFile(command, args, { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, output: stdout + stderr }),
    );
  });
}

/** Gives the standard output of a command that has to succeed. */
export async function succeed(cwd: string, command: string, ...args: string[]) {
  const { code, stdout, output } = await run(cwd, command, ...args);
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} ended with ${code}:\n${output}`);
  return stdout;
}

/** Runs a Node program that does not end by itself, for as long as `use` takes. */
export async function whileRunning(cwd: string, args: string[], use: (output: () => string) => Promise<void>) {
  const child = spawn("node", args, { cwd, env });
  const ended = new Promise((resolve) => child.on("exit", resolve));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  try {
    await use(() => output);
  } finally {
    child.kill();
    await ended;
  }
}

/** Packs a copy of the checkout, since packing builds `dist/`, and installs that in a new project. */
export async function installPacked(root: string) {
  const copy = join(root, "copy");
  for (const name of readdirSync(checkout)) {
    if (![".git", "dist", "node_modules", "test"].includes(name))
      cpSync(join(checkout, name), join(copy, name), { recursive: true });
  }
  symlinkSync(join(checkout, "node_modules"), join(copy, "node_modules"), "junction");
  await succeed(copy, "npm", "pack", "--pack-destination", root);
  const tarball = join(root, readdirSync(root).find((name) => name.endsWith(".tgz"))!);

  const project = join(root, "project");
  writeFiles(project, { "package.json": '{ "type": "module" }' });
  await succeed(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", tarball);
  for (const name of ["vite", "esbuild", "rollup", "webpack"])
    symlinkSync(join(checkout, "node_modules", name), join(project, "node_modules", name), "junction");
  return project;
}

/** The code blocks of docs/build.md in one language. */
export function documented(language: string) {
  const page = readFileSync(join(checkout, "docs/build.md"), "utf8").replaceAll("\r", "");
  return [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, found, code]) => (found === language ? code : []));
}
