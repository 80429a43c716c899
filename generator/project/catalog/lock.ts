/** What a project was given from the catalog. It tells the user's edits from what a later release changes. */
import { createHash } from "node:crypto";
import { parse } from "jsonc-parser";
import { z } from "zod";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { moduleSchema } from "../schema.js";

export const LOCK_PATH = "abnf/catalog.lock.json";

const lockSchema = z.object({
  /** By path, the checksum of each file as it was copied. */
  files: z.record(z.string(), z.string()),
  /** The module of each format, as the catalog had it. */
  formats: z.array(z.object({ name: z.string(), strict: z.boolean(), module: moduleSchema })),
});

export type Lock = z.infer<typeof lockSchema>;
export type LockedFormat = Lock["formats"][number];

export function parseLock(source: Source | undefined): Lock {
  if (!source) return { files: {}, formats: [] };
  const errors: never[] = [];
  const { data } = lockSchema.safeParse(parse(source.text.replace(/^\uFEFF/, ""), errors));
  if (data && errors.length === 0) return data;
  const hint = "restore it, or delete it: the files that it lists then count as your own";
  return fail({ code: "bad-file", message: `${source.name} is damaged`, hint });
}

export const lockFile = (lock: Lock): Source => ({ name: LOCK_PATH, text: `${JSON.stringify(lock, null, 2)}\n` });

/** What Git or an editor does to a file unasked is no edit. */
export function checksumOf(text: string): string {
  const plain = text
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n")
    .trimEnd();
  return createHash("sha256").update(plain).digest("hex").slice(0, 16);
}
