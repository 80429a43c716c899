import { compile } from "../compile/compile.js";
import type { Program } from "../compile/program.js";
import { emitModule } from "../emit/module.js";
import { loadGrammar } from "../grammar/load.js";
import { fail } from "../syntax/diagnostic.js";
import { copyOf, type Draft, inJavaScript, tidy, type Workspace } from "./drafts.js";
import { planPackage } from "./package.js";
import { withHeader } from "./provenance.js";
import type { Config, ModuleConfig } from "./schema.js";

export interface Output {
  readonly path: string;
  readonly text: string;
}

export interface Plan {
  readonly outputs: readonly Output[];
  /** By the path of its module. */
  readonly programs: ReadonlyMap<string, Program>;
}

/** Works out every file that a config asks for, and writes none. */
export async function planOutputs(config: Config, workspace: Workspace): Promise<Plan> {
  const programs = new Map<string, Program>();
  const drafts: Draft[] = [];
  for (const module of config.modules) {
    workspace.onProgress?.(`Compiling ${module.grammar}`);
    const { program, files } = await planModule(module, workspace);
    programs.set(module.out, program);
    drafts.push(...files);
  }
  drafts.push(...(config.include ?? []).flatMap(({ from, to }) => planCopies(from, to, workspace)));
  if (config.package) {
    workspace.onProgress?.(`Building ${config.package.manifest.name}`);
    drafts.push(...(await planPackage(config.package, drafts, workspace)));
  }
  const outputs = drafts.map(({ path, origin, text }) => ({
    path: tidy(path),
    text: path.endsWith(".json") ? text : withHeader(path, [...origin, `Regenerate: ${workspace.command}`], text),
  }));
  const twice = outputs.find(({ path }, index) => outputs.findIndex((other) => other.path === path) < index);
  if (twice) fail({ code: "bad-config", message: `two outputs are both ${twice.path}` });
  return { outputs, programs };
}

async function planModule(module: ModuleConfig, { read }: Workspace): Promise<{ program: Program; files: Draft[] }> {
  const { out, imports = [], patches = [], sections = [], lists = "recipient" } = module;
  if (!/\.m?[jt]s$/.test(out) || /\.d\.m?ts$/.test(out)) {
    fail({
      code: "bad-output",
      message: `cannot tell what to write to ${out}`,
      hint: "end the name in .ts, .mts, .js or .mjs",
    });
  }
  const grammar = await loadGrammar({
    grammar: read(module.grammar),
    imports: imports.map(read),
    patches: patches.map(read),
    sections,
    lists,
  });
  const program = compile(grammar, module);
  const origin = [
    `Grammar: ${tidy(module.grammar)}`,
    ...imports.map((path) => `Import: ${tidy(path)}`),
    ...patches.map((path) => `Patch: ${tidy(path)}`),
  ];
  const draft = { path: out, origin, text: emitModule(program) };
  return { program, files: out.endsWith("ts") ? [draft] : await inJavaScript(draft) };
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
