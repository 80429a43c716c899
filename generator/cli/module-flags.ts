import { fail } from "../grammar/syntax/diagnostic.js";
import type { ModuleConfig } from "../project/schema.js";
import { GRAMMAR_FLAGS, type GrammarFlags } from "./grammar.js";

/** The flags that have the name and the value of a module's setting. */
export const SETTING_FLAGS = [
  "out",
  "octets",
  "positions",
  "encoding",
  "unfold",
  "values",
  "convert",
  "with",
  "cases",
] as const;

export interface ModuleFlags extends GrammarFlags, Partial<Pick<ModuleConfig, (typeof SETTING_FLAGS)[number]>> {
  readonly config?: string;
}

/** The module that a command line describes. Without a grammar there is none, and the config is meant. */
export function moduleFromFlags(
  grammar: string | undefined,
  flags: ModuleFlags,
): Omit<ModuleConfig, "out"> | undefined {
  if (grammar === undefined) {
    const stray = [...GRAMMAR_FLAGS, ...SETTING_FLAGS].find((flag) => flags[flag] !== undefined);
    const hint = "name one, or put the setting in the config";
    return stray && fail({ code: "usage", message: `--${stray} needs a grammar`, hint });
  }
  if (flags.config) fail({ code: "usage", message: "give a grammar or --config, not both" });
  const { rule: rules, import: imports, patch: patches, section: sections, lists } = flags;
  const settings = Object.fromEntries(SETTING_FLAGS.flatMap((flag) => (flag in flags ? [[flag, flags[flag]]] : [])));
  return { grammar, rules, imports, patches, sections, lists, ...settings };
}
