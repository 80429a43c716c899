import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import type { ModuleConfig } from "./schema.js";

/**
 * Gives a config's text with one module changed, or added if `before` is nothing. Lists are edited item by item, so that
 * every comment stays.
 */
export function withModule(text: string, index: number, before: ModuleConfig | undefined, after: ModuleConfig): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  let edited = text;
  const set = (path: JSONPath, value: unknown, isArrayInsertion = false): void => {
    edited = applyEdits(
      edited,
      modify(edited, ["modules", index, ...path], value, { formattingOptions, isArrayInsertion }),
    );
  };
  if (!before) set([], after, true);
  for (const key of before ? (["sections", "imports", "patches", "rules", "pending"] as const) : []) {
    const [old, current = []] = [before![key], after[key]];
    if (!old) {
      if (current.length > 0) set([key], current);
      continue;
    }
    // Lists only grow.
    for (const [at, item] of current.entries()) if (!old.includes(item)) set([key, at], item, true);
  }
  return edited;
}
