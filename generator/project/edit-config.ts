import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import type { ModuleConfig } from "./schema.js";

/** The settings that commands add to. */
const LISTS = ["sections", "imports", "patches", "rules", "pending"] as const;

/** The module with these items at the ends of its lists, less those that it has. */
export function extended(
  module: ModuleConfig,
  more: Partial<Record<(typeof LISTS)[number], readonly string[]>>,
): ModuleConfig {
  const result = { ...module };
  for (const key of LISTS) {
    const added = [...new Set(more[key])].filter((item) => !module[key]?.includes(item));
    if (added.length > 0) result[key] = [...(module[key] ?? []), ...added];
  }
  return result;
}

/**
 * Gives a config's text with one module extended, or added if `before` is nothing. Lists are edited item by item, so that
 * every comment stays.
 */
export function withModule(text: string, index: number, before: ModuleConfig | undefined, after: ModuleConfig): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const insert = (edited: string, path: JSONPath, value: unknown): string =>
    applyEdits(
      edited,
      modify(edited, ["modules", index, ...path], value, { formattingOptions, isArrayInsertion: true }),
    );
  if (!before) return insert(text, [], after);
  return LISTS.reduce((edited, key) => {
    const [old, current] = [before[key], after[key]];
    if (!current) return edited;
    if (!old) return insert(edited, [key], current);
    return current.slice(old.length).reduce((longer, item) => insert(longer, [key, -1], item), edited);
  }, text);
}
