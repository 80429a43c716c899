import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkout, readOwn, writeFiles } from "../support/files.js";
import { succeed } from "../support/processes.js";

/** Packs a copy of the checkout, since packing builds `dist/`, and installs that in a new project. */
export async function installPacked(root: string) {
  const copy = join(root, "copy");
  for (const name of readdirSync(checkout)) {
    if (![".git", "dist", "node_modules", "test"].includes(name)) {
      cpSync(join(checkout, name), join(copy, name), { recursive: true });
    }
  }
  symlinkSync(join(checkout, "node_modules"), join(copy, "node_modules"), "junction");
  await succeed(copy, "npm", "pack", "--pack-destination", root);
  const tarball = join(root, readdirSync(root).find((name) => name.endsWith(".tgz"))!);

  const project = join(root, "project");
  writeFiles(project, { "package.json": '{ "type": "module" }' });
  await succeed(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", tarball);
  for (const name of ["vite", "esbuild", "rollup", "webpack"]) {
    symlinkSync(join(checkout, "node_modules", name), join(project, "node_modules", name), "junction");
  }
  return project;
}

/** The code blocks of docs/build.md in one language. */
export function documented(language: string) {
  const page = readOwn("docs/build.md");
  return [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, found, code]) => (found === language ? code : []));
}
