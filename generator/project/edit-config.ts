import { isDeepStrictEqual } from "node:util";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { isRecord } from "./catalog/merge.js";
import type { ModuleConfig } from "./schema.js";

/** The settings that commands add to. */
const LISTS = ["sections", "imports", "patches", "rules", "pending", "cases"] as const;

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
 * Gives a config's text with one module changed, or added if `before` is nothing. Only what differs is edited, and a list
 * that grows item by item, so that comments stay.
 */
export function withModule(text: string, index: number, before: ModuleConfig | undefined, after: ModuleConfig): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const edit = (edited: string, path: JSONPath, value: unknown, isArrayInsertion = false): string =>
    applyEdits(edited, modify(edited, ["modules", index, ...path], value, { formattingOptions, isArrayInsertion }));

  function update(edited: string, path: JSONPath, old: unknown, current: unknown): string {
    if (isDeepStrictEqual(old, current)) return edited;
    if (Array.isArray(old) && Array.isArray(current) && isDeepStrictEqual(old, current.slice(0, old.length))) {
      return current.slice(old.length).reduce((longer, item) => edit(longer, [...path, -1], item, true), edited);
    }
    if (!isRecord(old) || !isRecord(current)) return edit(edited, path, current);
    const keys = Object.keys({ ...old, ...current });
    return keys.reduce((sofar, key) => update(sofar, [...path, key], old[key], current[key]), edited);
  }
  return before ? update(text, [], before, after) : edit(text, [], after, true);
}
