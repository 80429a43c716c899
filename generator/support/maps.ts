/** A `Map` or a `WeakMap`. */
interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The map's value for a key, made and stored the first time that it is asked for. */
export function obtain<Key, Value>(map: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known!;
  const made = make();
  map.set(key, made);
  return made;
}

export function append<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** Numbers keys from 0, in the order that they are first seen. */
export function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key)!;
}

/** Keeps a key's value for as long as every value given for it is the same, and undefined from then on. */
export function agreeOn<Key, Value>(map: Map<Key, Value | undefined>, key: Key, value: Value | undefined): void {
  map.set(key, !map.has(key) || map.get(key) === value ? value : undefined);
}
