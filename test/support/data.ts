import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const folder = process.env.ABNF2TS_DATA;

/** Whether the public data is at hand. Tests that need it use `describe.skipIf(!hasData)`. */
export const hasData = Boolean(folder);

export const dataPath = (...parts: string[]) => resolve(join(folder ?? "", ...parts));

export const dataSource = (path: string) => ({ name: path, text: readFileSync(dataPath(path), "utf8") });

export const dataLines = (path: string) => dataSource(path).text.split("\n").filter(Boolean);

export const dataRecords = (path: string) => dataLines(path).map((line) => JSON.parse(line));
