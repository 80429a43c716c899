import { readdirSync, readFileSync } from "node:fs";

/** The generator's own files that it needs as text. The path holds both in `generator/` and in the built `dist/`. */
export function readAssets(folder: string): Map<string, string> {
  const base = new URL(`../../generator/${folder}/`, import.meta.url);
  const read = (name: string): string => readFileSync(new URL(name, base), "utf8").replaceAll("\r\n", "\n");
  return new Map(
    readdirSync(base)
      .sort()
      .map((name) => [name, read(name)]),
  );
}
