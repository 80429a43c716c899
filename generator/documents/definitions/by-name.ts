/** Gives one key for all the spellings that are one name in a file. A key is itself such a spelling. */
export type KeyOf = (name: string) => string;

export const ignoringCase: KeyOf = (name) => name.toLowerCase();

export interface ReadonlyByName<T> extends ReadonlyMap<string, T> {
  readonly keyOf: KeyOf;
}

/** A map that takes names as they are written, and holds them by their keys. */
export class ByName<T> extends Map<string, T> implements ReadonlyByName<T> {
  readonly keyOf: KeyOf;

  constructor(keyOf: KeyOf, entries: Iterable<readonly [string, T]> = []) {
    super();
    this.keyOf = keyOf;
    for (const [name, value] of entries) this.set(name, value);
  }

  override get(name: string): T | undefined {
    return super.get(this.keyOf(name));
  }

  override has(name: string): boolean {
    return super.has(this.keyOf(name));
  }

  override set(name: string, value: T): this {
    return super.set(this.keyOf(name), value);
  }

  override delete(name: string): boolean {
    return super.delete(this.keyOf(name));
  }
}
