import { refuse } from "../refusal.js";

// What a map does with a key that comes again. To keep the last value, `set` will do.

export const keepFirst = <Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void => {
  if (map.size === 0 || !map.has(key)) map.set(key, value);
};

export const keepAll = <Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void => {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
};

export function unrepeatedKey<Key>(map: Map<Key, unknown>, rule: string, start: number, key: Key): Key {
  return map.size > 0 && map.has(key) ? refuse(rule, start, "a key that is repeated") : key;
}

// The same for a field that holds one value.

export const firstValue = <Value>(earlier: Value | undefined, value: Value): Value =>
  earlier === undefined ? value : earlier;

export const unrepeatedValue = <Value>(earlier: unknown, rule: string, start: number, value: Value): Value =>
  earlier === undefined ? value : refuse(rule, start, "a part that is repeated");
