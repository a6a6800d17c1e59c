/** The value under a key, which is made and kept the first time that it is asked for. */
export function kept<Key, Value>(
  map: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

/** A map for `kept` that starts afresh when it is full. */
export class Recent<Key, Value> extends Map<Key, Value> {
  override set(key: Key, value: Value): this {
    if (this.size >= 2 ** 15) this.clear();
    return super.set(key, value);
  }
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** As `Map.groupBy`, which Node 20 lacks. Keys and items keep their order. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) kept(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The first index below `length` that passes, or else `length`. All that follow one that passes must pass too. */
export function firstPassing(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** 53 bits that stand for a text as a key, so that the text need not be held. `seed` is the hash of a text before it. */
export function hashOf(text: string, seed = 0): number {
  let low = 0x811c9dc5 ^ seed;
  let high = 0x9e3779b9 ^ (seed / 2 ** 32);
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(at), 0x2c1b3c6d);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
