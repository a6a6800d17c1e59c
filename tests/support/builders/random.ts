/** A seeded source of randomness (mulberry32), so that every generated session can be made again. */
export function seeded(seed: number) {
  let state = seed;
  function next() {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }
  const below = (limit: number) => Math.floor(next() * limit);
  const pick = <T>(items: ArrayLike<T>) => items[below(items.length)];
  const drawn = (alphabet: string, length: number) => Array.from({ length }, () => pick(alphabet)).join('');
  const hex = (length: number) => drawn('0123456789abcdef', length);
  return {
    next,
    below,
    pick,
    chance: (likelihood: number) => next() < likelihood,
    token: (length: number) => drawn('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789', length),
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`,
  };
}

export type Random = ReturnType<typeof seeded>;

/** A value shaped like a GitHub token. It is made at run time, so that none stands in the source. */
export const fakeToken = (seed = 1) => ['ghp', seeded(seed).token(36)].join('_');
