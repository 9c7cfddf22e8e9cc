/** Caches the first result of `compute` that is neither undefined nor null. */
export function memoize<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** Memoizes `compute` for each `key`, by identity. An entry is collected with its key. */
export function memoizeByKey<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const values = new WeakMap<Key, T>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined) values.set(key, (value = compute(key)));
    return value;
  };
}
