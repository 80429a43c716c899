// Runs a module's converters as the module would import them. They may be TypeScript, and may import files that are
// still to be generated, so the project's own files are compiled and linked here. Installed packages are left to Node.

import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { compileFunction } from "node:vm";
import type { Converters } from "../../compiler/emit/in-memory.js";
import { toBareJavaScript } from "../../compiler/emit/javascript.js";
import { DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import type { Workspace } from "../../project/drafts.js";

/** The files that an import may mean, in the order in which TypeScript and bundlers try them. */
const candidatesFor = (path: string): string[] => [
  path.replace(/\.([cm]?)js$/, ".$1ts"),
  path,
  ...[".ts", ".js", "/index.ts", "/index.js"].map((ending) => path + ending),
];

/** `specifier` is what the module at `out` imports them by. The drafts, by path, stand in for what is on disk. */
export function loadConverters(
  specifier: string,
  out: string,
  drafts: ReadonlyMap<string, () => string>,
  workspace: Workspace,
): Converters {
  const planned = new Map(Array.from(drafts, ([path, write]) => [workspace.resolve(path), write]));
  const loaded = new Map<string, { exports: Converters }>();
  const exists = (path: string): boolean => planned.has(path) || (existsSync(path) && statSync(path).isFile());

  function load(name: string, importer: string): Converters {
    const path = name.startsWith(".") ? candidatesFor(resolve(dirname(importer), name)).find(exists) : undefined;
    if (!path || !/\.[cm]?[jt]s$/.test(path)) return createRequire(importer)(name);
    if (!loaded.has(path)) {
      // It is listed before it runs, since imports may go round in a circle.
      const module = { exports: {} };
      loaded.set(path, module);
      const text = planned.get(path)?.() ?? workspace.read(relative(workspace.resolve("."), path)).text;
      const run = compileFunction(toBareJavaScript(text, "commonjs"), ["module", "exports", "require"], {
        filename: path,
      });
      run(module, module.exports, (inner: string) => load(inner, path));
    }
    return loaded.get(path)!.exports;
  }

  try {
    return load(specifier, workspace.resolve(out));
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    return fail({
      code: "bad-converters",
      message: `cannot load the converters of ${out}: ${String(error).split("\n")[0]}`,
    });
  }
}
