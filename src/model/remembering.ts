type Work<Given, Value> = (given: Given[]) => Promise<Value[]>;

/** Asks `work` only about what is not among the `most` keys that were used last. */
export function remembering<Given, Value extends NonNullable<unknown>>(
  most: number,
  keyOf: (given: Given) => string,
  work: Work<Given, Value>,
): Work<Given, Value> {
  const remembered = new Map<string, Value>();
  return async (given) => {
    const keys = given.map(keyOf);
    const known = new Map(keys.map((key) => [key, remembered.get(key)]));
    const fresh = new Map(keys.flatMap((key, i) => (known.get(key) === undefined ? [[key, given[i]] as const] : [])));
    const values = await work([...fresh.values()]);
    [...fresh.keys()].forEach((key, i) => known.set(key, values[i]));
    for (const [key, value] of known) {
      remembered.delete(key);
      remembered.set(key, value!);
      if (remembered.size > most) remembered.delete(remembered.keys().next().value!);
    }
    return keys.map((key) => known.get(key)!);
  };
}
