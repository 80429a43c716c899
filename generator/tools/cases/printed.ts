// How a result looks as JSON. `match` prints it so, and a case's `gives` is written so.

/** Octets are shown as text where they are that, and otherwise as numbers. */
function fromOctets(octets: Uint8Array): string | number[] {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(octets);
  } catch {
    return [...octets];
  }
}

/** One level of a value: a primitive of JSON, an array, or for an object the map of its members. */
export type Printed = string | number | boolean | null | readonly unknown[] | ReadonlyMap<string, unknown>;

/** Converters can give anything. A key of a `Map` that has no value is printed, where an object's is not. */
export function printedForm(value: unknown): Printed {
  if (value === undefined || value === null) return null;
  if (typeof value === "boolean" || Number.isFinite(value)) return value as boolean | number;
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value;
  if (value instanceof Uint8Array) return fromOctets(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return new Map(Array.from(value, ([key, member]) => [String(key), member]));
  if ("toJSON" in value && typeof value.toJSON === "function") return printedForm(value.toJSON());
  return new Map(Object.entries(value).filter(([, member]) => member !== undefined));
}

/** A member that is not as expected. Undefined stands for one that is not there. */
export interface Difference {
  /** As in `segment[2].name`, and empty for the result itself. */
  readonly path: string;
  readonly expected: unknown;
  readonly actual: unknown;
}

/**
 * Where a result does not hold what is expected. Members that `expected` leaves out are not compared, and `null` stands
 * for one that has no value. With `isWhole`, both sides are results, and all their members count.
 */
export function findDifferences(expected: unknown, actual: unknown, isWhole = false): Difference[] {
  const differences: Difference[] = [];
  const pending: Difference[] = [{ path: "", expected, actual }];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const { path } = pair;
    const [wanted, found] = [printedForm(pair.expected), printedForm(pair.actual)];
    if (wanted instanceof Map && found instanceof Map) {
      for (const key of [...new Set([...wanted.keys(), ...(isWhole ? found.keys() : [])])].reverse()) {
        const member = { path: path ? `${path}.${key}` : key, expected: wanted.get(key), actual: found.get(key) };
        // In a map, a key with no value is not the same as no key.
        if (pair.actual instanceof Map && wanted.has(key) !== found.has(key)) differences.push(member);
        else pending.push(member);
      }
    } else if (Array.isArray(wanted) && Array.isArray(found) && wanted.length === found.length) {
      for (let index = wanted.length - 1; index >= 0; index--) {
        pending.push({ path: `${path}[${index}]`, expected: wanted[index], actual: found[index] });
      }
    } else if (wanted !== found) differences.push(pair);
  }
  return differences;
}
