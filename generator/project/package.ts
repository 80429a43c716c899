import { posix } from "node:path";
import { fail } from "../syntax/diagnostic.js";
import { copyOf, type Draft, inJavaScript, tidy, type Workspace } from "./drafts.js";
import { GENERATED_MARK } from "./provenance.js";
import type { PackageConfig } from "./schema.js";

/** The files that turn the TypeScript under the package's `src/` into a package without dependencies. */
export async function planPackage(
  config: PackageConfig,
  drafts: readonly Draft[],
  workspace: Workspace,
): Promise<Draft[]> {
  const inPackage = (path: string): string => tidy(`${config.directory}/${path}`);
  /** Without its ending, where a module is compiled to. */
  const stems = new Map(
    drafts.flatMap(({ path }) => {
      const stem = /^src\/(.+)\.ts$/.exec(posix.relative(tidy(config.directory), tidy(path)))?.[1];
      return stem ? [[tidy(path), `lib/${stem}`] as const] : [];
    }),
  );
  const files: Draft[] = [];
  for (const draft of drafts) {
    const stem = stems.get(tidy(draft.path));
    if (stem) files.push(...(await inJavaScript({ ...draft, path: inPackage(`${stem}.js`) })));
  }

  const entries = Object.entries(config.exports).map(([subpath, module]) => {
    const stem = stems.get(tidy(module));
    if (stem) return { subpath, types: `./${stem}.d.ts`, code: `./${stem}.js` };
    const hint = `name a .ts file that is generated or included under ${inPackage("src")}`;
    return fail({ code: "bad-config", message: `the package cannot export ${module}`, hint });
  });
  const main = entries.find(({ subpath }) => subpath === ".");
  const others = entries.filter((entry) => entry !== main);
  const manifest = {
    "//": `${GENERATED_MARK} Regenerate: ${workspace.command}`,
    ...config.manifest,
    type: "module",
    sideEffects: config.manifest.sideEffects ?? false,
    files: ["lib"],
    exports: {
      ...Object.fromEntries(entries.map(({ subpath, types, code }) => [subpath, { types, default: code }])),
      "./package.json": "./package.json",
    },
    // For tools that do not read `exports`.
    main: main?.code,
    types: main?.types,
    typesVersions: others.length
      ? { "*": Object.fromEntries(others.map(({ subpath, types }) => [subpath.slice(2), [types]])) }
      : undefined,
  };
  files.push({ path: inPackage("package.json"), origin: [], text: `${JSON.stringify(manifest, null, 2)}\n` });
  if (config.readme) files.push(copyOf(config.readme, inPackage("README.md"), workspace));
  if (config.license) files.push(copyOf(config.license, inPackage("LICENSE.md"), workspace));
  return files;
}
