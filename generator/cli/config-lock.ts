import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { fail } from "../grammar/syntax/diagnostic.js";
import { onDisk } from "./files.js";
import { followLinks } from "./output.js";

/** A run that was killed leaves its lock, which is taken over after 10 seconds. The others wait for twice that. */
const PATIENCE = { stale: 10_000, retries: { retries: 400, factor: 1, minTimeout: 50 } };

/** Runs `write` while no other run can write this config. The lock is a folder beside it, and is held only so long. */
export async function withConfigLock(configPath: string, write: () => void): Promise<void> {
  const { lock } = await import("proper-lockfile");
  const target = onDisk("write", configPath, () => followLinks(configPath));
  onDisk("write", configPath, () => mkdirSync(dirname(target), { recursive: true }));
  const release = await lock(target, { ...PATIENCE, realpath: false }).catch((error: Error) =>
    fail({ code: "bad-file", message: `cannot write ${configPath}: ${error.message}` }),
  );
  try {
    write();
  } finally {
    await release();
  }
}
