// What is in the box outlives a reload. It stays in this tab, and out of the address and so of the browser's history.

export interface Memory {
  readonly hash: string;
  readonly anchor: string;
  /** Undefined if the box holds only an example. */
  readonly text: string | undefined;
  /** Undefined until the user chooses. */
  readonly isCrlf: boolean | undefined;
}

const KEY = `abnf2ts ${location.pathname}`;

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
