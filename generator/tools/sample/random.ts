/** Gives a whole number from 0 up to, but not including, `bound`. */
export type Random = (bound: number) => number;

/** The same seed gives the same numbers on every platform: a Weyl sequence through MurmurHash3's finalizer. */
export function seededRandom(seed: number): Random {
  let state = mix(seed ^ mix(seed / 2 ** 32));
  return (bound) => {
    state = (state + 0x9e3779b9) | 0;
    return Math.floor((mix(state) / 2 ** 32) * bound);
  };
}

export const pick = <T>(items: readonly T[], random: Random): T => items[random(items.length)]!;

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
