/** Reads `abnf/catalog/`, which has a folder for each corrected RFC and each format, and says what goes where in a project. */
import { posix } from "node:path";
import { z } from "zod";
import { didYouMean } from "../../grammar/nearest.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { readAssets } from "../../support/assets.js";
import { inJavaScript, tidy } from "../drafts.js";
import { rfcNumber, savedPath } from "../rfcs/shelf.js";
import { type ModuleConfig, moduleSchema } from "../schema.js";
import { withChanges } from "./merge.js";

/** The files of an entry are known by their names, so its settings name none. */
const settingsSchema = moduleSchema.omit({
  grammar: true,
  out: true,
  imports: true,
  patches: true,
  convert: true,
  cases: true,
});

const formatSchema = settingsSchema.extend({
  description: z.string(),
  /** What comes with `lenient.abnf`. */
  lenient: settingsSchema.optional(),
});

/** What a format's converters call the generated module. */
const MODULE_SPECIFIER = '"./parser.js"';

let assets: Map<string, string> | undefined;

const catalog = (): Map<string, string> => (assets ??= readAssets("../abnf/catalog"));

const textOf = (entry: string, file: string): string | undefined => catalog().get(`${entry}/${file}`);

const entriesWith = (file: string): string[] =>
  [...catalog().keys()].filter((path) => posix.basename(path) === file).map(posix.dirname);

const rfcsWith = (file: string): number[] => entriesWith(file).flatMap((entry) => rfcNumber(entry.toUpperCase()) ?? []);

/** The RFCs that have been reviewed whole. One whose ABNF says all that its words do has only settings. */
export const catalogRfcs = (): number[] => rfcsWith("settings.json");

/** Those without settings have only their gaps filled. */
export const correctedRfcs = (): number[] => rfcsWith("corrections.abnf");

/** The patch that says in ABNF what a document, such as "RFC6265", says only in words. */
export function correctionsFor(id: string | undefined): Source | undefined {
  const text = id && textOf(id.toLowerCase(), "corrections.abnf");
  return text ? { name: savedPath(id, "-corrections.abnf"), text } : undefined;
}

/** The start rules and other settings that an RFC's own module begins with. */
export const settingsFor = (id: string): z.infer<typeof settingsSchema> =>
  settingsSchema.parse(JSON.parse(textOf(id.toLowerCase(), "settings.json") ?? "{}"));

export function listFormats(): { name: string; description: string }[] {
  return entriesWith("grammar.abnf").map((name) => ({ name, description: readFormat(name).description }));
}

export function assertFormat(name: string): void {
  const names = entriesWith("grammar.abnf");
  if (names.includes(name)) return;
  fail({
    code: "usage",
    message: `"${name}" is neither the number of an RFC nor the name of a format`,
    hint: didYouMean(name, names) ?? '"abnf2ts add --list" shows the formats',
  });
}

function readFormat(name: string): z.infer<typeof formatSchema> {
  assertFormat(name);
  return formatSchema.parse(JSON.parse(textOf(name, "settings.json")!));
}

export const grammarOfFormat = (name: string): string => `abnf/${name}.abnf`;

/** A format as a project has it, but for the RFCs that it imports. */
export interface Format {
  readonly module: ModuleConfig;
  readonly files: readonly Source[];
}

export async function formatFor(name: string, out: string, isStrict: boolean): Promise<Format> {
  const { description: _, lenient = {}, ...own } = readFormat(name);
  const copies = (...files: string[]): Source[] =>
    files.flatMap((file) => {
      const text = textOf(name, file);
      return text === undefined ? [] : { name: `abnf/${name}-${file}`, text };
    });
  const grammar = { name: grammarOfFormat(name), text: textOf(name, "grammar.abnf")! };
  const patches = copies("patch.abnf", ...(isStrict ? [] : ["lenient.abnf"]));
  const cases = copies("cases.jsonl", isStrict ? "strict.jsonl" : "lenient.jsonl");
  const converters = await convertersFor(name, out);
  const module: ModuleConfig = {
    grammar: grammar.name,
    out,
    ...(patches.length > 0 && { patches: patches.map((file) => file.name) }),
    ...(isStrict ? own : withChanges(own, {}, lenient)),
    ...(converters[0] && { convert: converters[0].name }),
    cases: cases.map((file) => file.name),
  };
  return { module, files: [grammar, ...patches, ...converters, ...cases] };
}

/**
 * In the module's own language, and so with declarations if that is JavaScript. They lie near the module, since a
 * compiler that takes one must take the other, but not in a folder of generated files, since they are the user's to keep.
 */
async function convertersFor(name: string, out: string): Promise<Source[]> {
  const source = textOf(name, "convert.ts");
  if (source === undefined) return [];
  const { dir, name: stem, ext } = posix.parse(tidy(out));
  const folder = posix.basename(dir) === "generated" ? posix.join(dir, "../abnf") : dir || ".";
  const path = posix.join(folder, `${stem}-convert${ext}`);
  const module = posix.join(posix.relative(folder, dir || "."), stem + ext.replace(/ts$/, "js"));
  const specifier = JSON.stringify(module.startsWith("../") ? module : `./${module}`);
  const draft = { path, origin: [], text: source.replaceAll(MODULE_SPECIFIER, () => specifier) };
  const drafts = ext.endsWith("ts") ? [draft] : await inJavaScript(draft);
  return drafts.map(({ path, text }) => ({ name: path, text }));
}
