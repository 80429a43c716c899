import { isDeepStrictEqual as isSame } from "node:util";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A three-way merge of JSON: `own`, with the changes that lead from `before` to `after`. Lists are taken as sets.
 * Where both have changed one value, `own` holds.
 */
export function withChanges<T>(own: T, before: unknown, after: unknown): T {
  if (isSame(before, after)) return own;
  if (isSame(own, before)) return after as T;
  const [old, current] = [before ?? emptyLike(own), after ?? emptyLike(own)];
  if (Array.isArray(own) && Array.isArray(old) && Array.isArray(current)) {
    const kept = own.filter((item) => current.includes(item) || !old.includes(item));
    return [...kept, ...current.filter((item) => !old.includes(item) && !kept.includes(item))] as T;
  }
  if (!isRecord(own) || !isRecord(old) || !isRecord(current)) return own;
  const members = Object.keys({ ...own, ...current }).map((key) => [
    key,
    withChanges(own[key], old[key], current[key]),
  ]);
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

const emptyLike = (value: unknown): unknown => (Array.isArray(value) ? [] : {});
