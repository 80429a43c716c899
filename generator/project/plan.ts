import { compile } from "../compile/compile.js";
import { convertedRules } from "../compile/converters.js";
import type { Program } from "../compile/program.js";
import { emitModule } from "../emit/module.js";
import { loadGrammar } from "../grammar/load.js";
import { diagnosticsFor } from "../grammar/select.js";
import { type Diagnostic, DiagnosticError, fail } from "../syntax/diagnostic.js";
import type { Source } from "../syntax/source.js";
import { readConverters } from "./converters.js";
import { copyOf, type Draft, inJavaScript, tidy, type Workspace } from "./drafts.js";
import { obstaclesTo } from "./obstacles.js";
import { planPackage } from "./package.js";
import { admitPending } from "./pending.js";
import { withChecksum, withHeader } from "./provenance.js";
import type { Config, ModuleConfig } from "./schema.js";

export interface Output {
  readonly path: string;
  readonly text: string;
}

export interface Plan {
  readonly outputs: readonly Output[];
  /** By the path of its module. */
  readonly programs: ReadonlyMap<string, Program>;
  /** Warnings and notes. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Works out every file that a config asks for, and writes none. */
export async function planOutputs(config: Config, workspace: Workspace): Promise<Plan> {
  const programs = new Map<string, Program>();
  const drafts: Draft[] = [];
  const diagnostics: Diagnostic[] = [];
  const copies = (config.include ?? []).flatMap(({ from, to }) => planCopies(from, to, workspace));
  for (const [index, module] of config.modules.entries()) {
    workspace.onProgress?.(`Compiling ${module.grammar}`);
    const { program, files, warnings } = await planModule(module, index, copies, workspace);
    programs.set(module.out, program);
    drafts.push(...files);
    const starts = program.rules.map(({ rule }) => rule);
    diagnostics.push(...diagnosticsFor(program.grammar, starts), ...warnings);
  }
  drafts.push(...copies);
  if (config.package) {
    workspace.onProgress?.(`Building ${config.package.manifest.name}`);
    const { files, notes } = planPackage(config.package, drafts, workspace);
    drafts.push(...files);
    diagnostics.push(...notes);
  }
  // Only a package's files are ever removed.
  const finish = config.package ? withChecksum : withHeader;
  const outputs = drafts.map((draft): Output => {
    const path = tidy(draft.path);
    const origin = [...draft.origin, `Regenerate: ${workspace.command}`];
    return { path: draft.path, text: path.endsWith(".json") ? draft.text : finish({ ...draft, path, origin }) };
  });
  const paths = outputs.map(({ path }) => tidy(path));
  const twice = paths.find((path, index) => paths.indexOf(path) < index);
  if (twice) fail({ code: "bad-config", message: `two outputs are both ${twice}` });
  return { outputs, programs, diagnostics };
}

async function planModule(
  module: ModuleConfig,
  index: number,
  copies: readonly Draft[],
  workspace: Workspace,
): Promise<{ program: Program; files: Draft[]; warnings: Diagnostic[] }> {
  const { out, imports = [], patches = [], sections = [], lists = "recipient" } = module;
  const read = (path: string): Source => workspace.read(path);
  assertModulePath(out);
  const grammar = await loadGrammar({
    grammar: read(module.grammar),
    imports: imports.map(read),
    patches: patches.map(read),
    sections,
    lists,
  });
  const { rules, warnings } = admitPending(grammar, module);
  const converters = module.convert === undefined ? undefined : readConverters(module.convert, out, copies, workspace);
  const converted = converters && convertedRules(grammar, converters.exported, module);
  const spanOfSetting = (...path: string[]) => workspace.spanOfSetting?.(["modules", index, ...path]);
  const program = compile(grammar, { ...module, rules, convert: converters?.specifier, ...converted, spanOfSetting });
  const obstacles = program.rules.flatMap(({ rule }) => obstaclesTo(program.grammar, rule));
  if (obstacles.length > 0) throw new DiagnosticError(obstacles);
  const origin = [
    `Grammar: ${tidy(module.grammar)}`,
    ...imports.map((path) => `Import: ${tidy(path)}`),
    ...patches.map((path) => `Patch: ${tidy(path)}`),
  ];
  const draft = { path: out, origin, text: emitModule(program), isModule: true };
  return { program, warnings, files: out.endsWith("ts") ? [draft] : await inJavaScript(draft) };
}

export function assertModulePath(out: string): void {
  if (!/\.[cm]?[jt]s$/.test(out) || /\.d\.[cm]?ts$/.test(out)) {
    fail({
      code: "bad-output",
      message: `cannot tell what to write to ${out}`,
      hint: "end the name in .ts, .mts, .cts, .js, .mjs or .cjs",
    });
  }
}

function planCopies(from: string, to: string, workspace: Workspace): Draft[] {
  const isCopied = (name: string): boolean => /\.(?:ts|md)$/.test(name);
  const names = workspace.list(from);
  if (names) return names.filter(isCopied).map((name) => copyOf(`${from}/${name}`, `${to}/${name}`, workspace));
  const draft = copyOf(from, to, workspace);
  if (!isCopied(to)) {
    fail({ code: "bad-config", message: `cannot include ${from} as ${to}`, hint: "end the name in .ts or .md" });
  }
  return [draft];
}
