import { readdirSync, readFileSync } from "node:fs";

/** The generator's own files that it needs as text. The path holds both in `generator/` and in the built `dist/`. */
export function readAssets(folder: string): Map<string, string> {
  const base = new URL(`../../generator/${folder}/`, import.meta.url);
  const read = (name: string): string => readFileSync(new URL(name, base), "utf8").replaceAll("\r\n", "\n");
  const names = readdirSync(base, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll("\\", "/"));
  return new Map(
    names
      .filter((name) => name.includes("."))
      .sort()
      .map((name) => [name, read(name)]),
  );
}
