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
  return map.has(key) ? refuse(rule, start, "a key that is repeated") : key;
}
