import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { checkout, freshFolder, writeFiles } from "./files.js";

/** Version 7 is ten times as fast. The generator needs 6 for its programming interface, and users may have either. */
export const COMPILERS = {
  6: join(checkout, "node_modules/typescript/bin/tsc"),
  7: join(checkout, "node_modules/@typescript/native/bin/tsc"),
};

/** Every check that tsc has, with neither Node's types nor any package's. */
const STRICTEST = {
  target: "es2022",
  module: "esnext",
  moduleResolution: "bundler",
  lib: ["es2020", "webworker"],
  types: [],
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  noPropertyAccessFromIndexSignature: true,
  noImplicitOverride: true,
  noImplicitReturns: true,
  noFallthroughCasesInSwitch: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  allowUnreachableCode: false,
  allowUnusedLabels: false,
  verbatimModuleSyntax: true,
  isolatedModules: true,
  erasableSyntaxOnly: true,
  skipLibCheck: true,
  noEmit: true,
};

/** Type-checks files, given by name. */
export function typeErrors(files: Record<string, string>, changes = {}, compiler = COMPILERS[7]): string[] {
  const cwd = freshFolder();
  try {
    const config = { compilerOptions: { ...STRICTEST, ...changes }, files: Object.keys(files) };
    writeFiles(cwd, { ...files, "tsconfig.json": JSON.stringify(config) });
    const { status, stdout, stderr } = spawnSync(process.execPath, [compiler], { cwd, encoding: "utf8" });
    // An error's later lines are indented.
    return status === 0 ? [] : `${stdout}${stderr}`.trim().split(/\n(?=\S)/);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** A file that compiles only if each type, in which `m` is the module, is exactly the one that it is paired with. */
export const pin = (module, pairs) => `import type * as m from "./${module}.js";
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
${pairs.map(([actual, expected], index) => `export const holds${index}: Same<${actual}, ${expected}> = true;`).join("\n")}`;
