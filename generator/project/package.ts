import { toBareJavaScript } from "../compiler/emit/javascript.js";
import { type Diagnostic, fail } from "../grammar/syntax/diagnostic.js";
import { type Built, buildSources } from "./build.js";
import { copyOf, type Draft, tidy, type Workspace } from "./drafts.js";
import { GENERATED_MARK } from "./provenance.js";
import type { PackageConfig } from "./schema.js";

export const PACKAGE_FOLDERS = { source: "src", module: "lib", commonjs: "cjs" } as const;

interface Entry {
  readonly subpath: string;
  readonly stem: string;
}

/** The files that turn the TypeScript under the package's `src/` into a package, as ES modules and as CommonJS. */
export function planPackage(
  config: PackageConfig,
  drafts: readonly Draft[],
  workspace: Workspace,
): { files: Draft[]; notes: Diagnostic[] } {
  const inPackage = (path: string): string => `${config.directory}/${path}`;
  const sourceFolder = tidy(inPackage(PACKAGE_FOLDERS.source));
  const built = buildSources(sourceFolder, drafts, workspace);
  const entries = Object.entries(config.exports).map(([subpath, module]): Entry => {
    const found = built.find(
      ({ stem }) => workspace.resolve(`${sourceFolder}/${stem}.ts`) === workspace.resolve(module),
    );
    if (found) return { subpath, stem: found.stem };
    const hint = `name a .ts file that is generated or included under ${sourceFolder}`;
    return fail({ code: "bad-config", message: `the package cannot export ${module}`, hint });
  });

  const filesOf = (folder: string, { stem, origin, declarations }: Built, code: string): Draft[] => [
    { path: inPackage(`${folder}/${stem}.js`), origin, text: code },
    { path: inPackage(`${folder}/${stem}.d.ts`), origin, text: declarations },
  ];
  const manifestFile = (path: string, members: object): Draft => {
    const manifest = { "//": `${GENERATED_MARK} Regenerate: ${workspace.command}`, ...members };
    return { path: inPackage(path), origin: [], text: `${JSON.stringify(manifest, null, 2)}\n` };
  };

  const files = built.flatMap((module) => filesOf(PACKAGE_FOLDERS.module, module, module.code));
  const obstacle = built.find(({ moduleOnly }) => moduleOnly)?.moduleOnly;
  if (!obstacle) {
    for (const module of built) {
      files.push(...filesOf(PACKAGE_FOLDERS.commonjs, module, toBareJavaScript(module.code, "commonjs")));
    }
    files.push(manifestFile(`${PACKAGE_FOLDERS.commonjs}/package.json`, { type: "commonjs" }));
  }
  files.push(manifestFile("package.json", describeManifest(config, entries, !obstacle)));
  if (config.readme) files.push(copyOf(config.readme, inPackage("README.md"), workspace));
  if (config.license) files.push(copyOf(config.license, inPackage("LICENSE.md"), workspace));
  return { files, notes: obstacle ? [noCommonJs(obstacle)] : [] };
}

const noCommonJs = ({ feature, span }: NonNullable<Built["moduleOnly"]>): Diagnostic => ({
  severity: "note",
  code: "no-commonjs",
  message: `the package is built as ES modules only, since CommonJS has no ${feature}`,
  span,
});

function describeManifest({ manifest }: PackageConfig, entries: readonly Entry[], hasCommonJs: boolean): object {
  const { module, commonjs } = PACKAGE_FOLDERS;
  const target = (folder: string, stem: string) => ({
    types: `./${folder}/${stem}.d.ts`,
    default: `./${folder}/${stem}.js`,
  });
  // A program that loaded both forms would have two `ParseError` classes. So Node (`module-sync`) and bundlers
  // (`module`) get the ES modules even from `require`, and CommonJS is left to tools that can load nothing else.
  const conditions = (stem: string): object => {
    const { default: code } = target(module, stem);
    if (!hasCommonJs) return target(module, stem);
    return { "module-sync": code, module: code, require: target(commonjs, stem), default: target(module, stem) };
  };
  const main = entries.find(({ subpath }) => subpath === ".");
  const others = entries.filter((entry) => entry !== main);
  const fallback = hasCommonJs ? commonjs : module;
  return {
    ...manifest,
    type: "module",
    sideEffects: manifest.sideEffects ?? false,
    files: hasCommonJs ? [module, commonjs] : [module],
    exports: {
      ...Object.fromEntries(entries.map(({ subpath, stem }) => [subpath, conditions(stem)])),
      "./package.json": "./package.json",
    },
    // For tools that do not read `exports`.
    main: main && target(fallback, main.stem).default,
    module: main && target(module, main.stem).default,
    types: main && target(fallback, main.stem).types,
    typesVersions: others.length
      ? {
          "*": Object.fromEntries(
            others.map(({ subpath, stem }) => [subpath.slice(2), [target(fallback, stem).types]]),
          ),
        }
      : undefined,
  };
}
