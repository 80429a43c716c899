import { compile } from "../compiler/compile/compile.js";
import { convertedRules } from "../compiler/compile/converters.js";
import type { Program } from "../compiler/compile/program.js";
import { emitModule } from "../compiler/emit/module.js";
import { loadGrammar } from "../documents/load.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { diagnosticsFor } from "../grammar/select.js";
import { type Diagnostic, DiagnosticError, fail } from "../grammar/syntax/diagnostic.js";
import type { Source } from "../grammar/syntax/source.js";
import { readConverters } from "./converters.js";
import { copyOf, type Draft, inJavaScript, tidy, type Workspace } from "./drafts.js";
import { obstaclesTo } from "./obstacles.js";
import { planPackage } from "./package.js";
import { planPatterns } from "./patterns.js";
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
  const copies = planCopies(config, workspace);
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
  const { out, imports = [], patches = [] } = module;
  assertModulePath(out);
  const { program, warnings } = compileModule(await loadModule(module, workspace), module, index, copies, workspace);
  const origin = [
    `Grammar: ${tidy(module.grammar)}`,
    ...imports.map((path) => `Import: ${tidy(path)}`),
    ...patches.map((path) => `Patch: ${tidy(path)}`),
  ];
  const draft = { path: out, origin, text: emitModule(program), isModule: true };
  const patterns = (module.patterns ?? []).map((setting, place) =>
    planPatterns(program, setting, origin, workspace.spanOfSetting?.(["modules", index, "patterns", place]), workspace),
  );
  return {
    program,
    warnings: [...warnings, ...patterns.flatMap(({ notes }) => notes)],
    files: [...(out.endsWith("ts") ? [draft] : await inJavaScript(draft)), ...patterns.map(({ file }) => file)],
  };
}

export function loadModule(module: ModuleConfig, workspace: Workspace): Promise<Grammar> {
  const { grammar, imports = [], patches = [], sections = [], lists = "recipient" } = module;
  const read = (path: string): Source => workspace.read(path);
  return loadGrammar({
    grammar: read(grammar),
    imports: imports.map(read),
    patches: patches.map(read),
    sections,
    lists,
  });
}

/** `index` is the module's place in the config, and `more` are start rules beside its own. */
export function compileModule(
  grammar: Grammar,
  module: ModuleConfig,
  index: number,
  copies: readonly Draft[],
  workspace: Workspace,
  more: readonly Rule[] = [],
): { program: Program; warnings: Diagnostic[] } {
  const { rules, warnings } = admitPending(grammar, module);
  const { convert, out } = module;
  const converters = convert === undefined ? undefined : readConverters(convert, out, copies, workspace);
  const program = compile(grammar, {
    ...module,
    ...(converters && convertedRules(grammar, converters.exported, module)),
    rules: [...rules, ...more],
    convert: converters?.specifier,
    spanOfSetting: (...path) => workspace.spanOfSetting?.(["modules", index, ...path]),
  });
  const obstacles = program.rules.flatMap(({ rule }) => obstaclesTo(program.grammar, rule));
  if (obstacles.length > 0) throw new DiagnosticError(obstacles);
  return { program, warnings };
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

export function planCopies({ include = [] }: Config, workspace: Workspace): Draft[] {
  return include.flatMap(({ from, to }) => copiesOf(from, to, workspace));
}

function copiesOf(from: string, to: string, workspace: Workspace): Draft[] {
  const isCopied = (name: string): boolean => /\.(?:ts|md)$/.test(name);
  const names = workspace.list(from);
  if (names) return names.filter(isCopied).map((name) => copyOf(`${from}/${name}`, `${to}/${name}`, workspace));
  const draft = copyOf(from, to, workspace);
  if (!isCopied(to)) {
    fail({ code: "bad-config", message: `cannot include ${from} as ${to}`, hint: "end the name in .ts or .md" });
  }
  return [draft];
}
