interface Entry<Value> {
  readonly key: readonly number[];
  readonly value: Value;
  /** The one before it with the same hash. */
  readonly older: Entry<Value> | undefined;
}

/** A map whose keys are lists of integers. The automata look up millions, and strings of those are slow to make. */
export class ListMap<Value> {
  size = 0;
  private readonly byHash = new Map<number, Entry<Value>>();

  /** The value for a key, made and stored the first time that it is asked for. The key must not change afterwards. */
  obtain(key: readonly number[], make: () => Value): Value {
    const hash = hashOf(key);
    for (let entry = this.byHash.get(hash); entry; entry = entry.older) {
      if (isSameList(entry.key, key)) return entry.value;
    }
    const value = make();
    this.byHash.set(hash, { key, value, older: this.byHash.get(hash) });
    this.size++;
    return value;
  }
}

/** FNV-1a over whole integers, cut to the 30 bits that V8 keeps unboxed everywhere. */
function hashOf(key: readonly number[]): number {
  let hash = key.length;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key[index]!, 0x01000193);
  return hash & 0x3fffffff;
}

function isSameList(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
