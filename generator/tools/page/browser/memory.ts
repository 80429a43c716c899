// What is in the box outlives a reload. It stays in this tab, and out of the address and so of the browser's history.

import type { Draft } from "./drafts.js";

export interface Memory {
  readonly hash: string;
  /** Its text is empty if the box holds only an example. */
  readonly inBox: Draft;
  readonly setAside: readonly Draft[];
}

const KEY = `abnf2ts drafts ${location.pathname}`;

/** Storage may be switched off or full, and the page works without it. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function remember(memory: Memory): void {
  withStorage((storage) => storage.setItem(KEY, JSON.stringify(memory)));
}

export const recall = (): Memory | undefined =>
  withStorage((storage) => JSON.parse(storage.getItem(KEY)!) ?? undefined);
