// An object's fields, or a map's keys and values, as queues for the steps to take from.

import { holdsNoEntries, LEFT_OUT, type Settled } from "./settle.js";
import {
  type FieldFault,
  type FieldPath,
  type FormatCount,
  type FormatTable,
  type FormatVariant,
  presentMembers,
  textOfField,
} from "./table.js";

/** The values of one field, and how many of them are written. */
export interface FieldQueue {
  readonly values: readonly unknown[];
  readonly isArray: boolean;
  taken: number;
  /** By index, what stands in for a value that has been taken. */
  settled?: (Settled | undefined)[];
  /** In a map: for each value, how many keys and values come before it, and the queue of the keys. */
  readonly places?: readonly number[];
  keys?: FieldQueue;
}

export type FieldQueues = ReadonlyMap<string, FieldQueue>;

/** Where the next value of a field is. A map's keys are data, so its entries go by number: `parameters[0].value`. */
export function pathOfNext(outer: FieldPath, key: string, queue: FieldQueue): FieldPath {
  if (queue.keys) return { outer: { outer, key: queue.keys.taken - (queue.keys === queue ? 0 : 1) }, key };
  const path = key ? { outer, key } : outer;
  return queue.isArray ? { outer: path, key: queue.taken } : path;
}

export function queuesOfObject(
  table: FormatTable,
  variant: FormatVariant,
  object: object,
  outer: FieldPath,
): FieldQueues | FieldFault {
  if (variant.map) return queuesOfMap(variant, object, outer);
  if (variant.isList) return new Map([["", { values: Array.isArray(object) ? object : [], isArray: true, taken: 0 }]]);
  const members = presentMembers(object);
  for (const key of variant.nullable ?? []) if (Reflect.get(object, key) === null) members.set(key, null);
  for (const key of variant.emptiable ?? []) if (!members.has(key)) members.set(key, LEFT_OUT);
  for (const key of variant.absentIfEmpty ?? []) if (holdsNoEntries(members.get(key))) members.delete(key);
  for (const count of variant.counts ?? []) {
    if (!settleCount(table, count, members))
      return { path: { outer, key: count.key }, problem: `is not the length of ${count.of}` };
  }
  const queues = new Map<string, FieldQueue>();
  for (const key of variant.fields) {
    const isArray = variant.arrays?.includes(key) ?? false;
    const value = members.get(key);
    const values = value === undefined ? [] : isArray ? value : [value];
    if (!Array.isArray(values)) return { path: { outer, key }, problem: "is not an array" };
    queues.set(key, { values, isArray, taken: 0 });
  }
  return queues;
}

/** Fills in a count that was left out. Gives false for one that is wrong. */
function settleCount(
  table: FormatTable,
  { key, of, radix, width, inBytes, isNumber }: FormatCount,
  members: Map<string, unknown>,
): boolean {
  const counted = members.get(of);
  const text = textOfField(table, counted);
  const units = text === undefined ? counted : inBytes ? new TextEncoder().encode(text) : [...text];
  const length = (units as { length?: number } | undefined)?.length;
  if (length === undefined) return true;
  const digits = length.toString(radix).toUpperCase().padStart(width, "0");
  if (!members.has(key)) members.set(key, isNumber ? length : table.positions ? { text: digits } : digits);
  // An empty array may stand for an option that is absent, which only reading it back can tell.
  const given = isNumber ? members.get(key) : textOfField(table, members.get(key));
  if (given === undefined || (text === undefined && !length)) return true;
  return (typeof given === "string" ? Number.parseInt(given, radix) : given) === length;
}

export const entriesOfMap = (map: object): [unknown, unknown][] =>
  map === LEFT_OUT ? [] : [...(map as ReadonlyMap<unknown, unknown>)];

function queuesOfMap({ map: form }: FormatVariant, map: object, outer: FieldPath): FieldQueues | FieldFault {
  const newQueue = () => ({ values: [] as unknown[], places: [] as number[], isArray: true, taken: 0 });
  const [keys, values] = [newQueue(), newQueue()];
  const add = (queue: typeof keys, value: unknown): void => {
    queue.places.push(keys.values.length + values.values.length);
    queue.values.push(value);
  };
  for (const [key, member] of entriesOfMap(map)) {
    const all = form === "lists" ? member : [member];
    if (!Array.isArray(all) || !all.length) {
      return {
        path: { outer: { outer, key: keys.values.length }, key: "value" },
        problem: "is not an array of values",
      };
    }
    for (const value of all) {
      add(keys, key);
      if (value !== undefined) add(values, value);
    }
  }
  return new Map([
    ["key", Object.assign(keys, { keys })],
    ["value", Object.assign(values, { keys })],
  ]);
}

/** What a queue's values must read back as. */
export function settledValues({ values, settled }: FieldQueue): unknown[] {
  return Array.from(values, (value, index) => (settled?.[index] ? settled[index].value : value));
}

/** What an object or a map must read back as, once a route has taken all its values. A map is a list of its entries. */
export function settledObject({ map: form, isList }: FormatVariant, object: object, queues: FieldQueues): object {
  if (isList) return settledValues(queues.get("")!);
  if (!form) {
    const changed = [...queues].filter(([, { settled }]) => settled);
    const members = changed.map(([key, queue]) => [
      key,
      queue.isArray ? settledValues(queue) : settledValues(queue)[0],
    ]);
    return { ...object, ...Object.fromEntries(members) };
  }
  const [keys, values] = [...queues.values()].map((queue) => settledValues(queue).reverse()) as [unknown[], unknown[]];
  return entriesOfMap(object).map(([, member]) => {
    const all = form === "lists" ? (member as unknown[]) : [member];
    const settled = Array.from(all, (value) => (value === undefined ? value : values.pop()));
    return { key: keys.splice(-all.length).pop(), value: form === "lists" ? settled : settled[0] };
  });
}
