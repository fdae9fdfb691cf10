/** A map that forgets what was used longest ago. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly most: number) {}

  get(key: string): Value | undefined {
    const value = this.values.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.values.delete(key);
    this.values.set(key, value);
    if (this.values.size > this.most) this.values.delete(this.values.keys().next().value!);
  }
}

/** Gives a function that answers for pictures, and asks `work` only about those that it has not seen lately. */
export function rememberingInk<Picture extends { ink: Uint8Array }, Value>(
  most: number,
  work: (pictures: Picture[]) => Promise<Value[]>,
): (pictures: Picture[]) => Promise<Value[]> {
  const remembered = new Recent<Value>(most);
  return async (pictures) => {
    const keys = pictures.map(({ ink }): string =>
      Reflect.apply(String.fromCharCode, null, new Uint16Array(ink.buffer)),
    );
    const known = new Map(keys.map((key) => [key, remembered.get(key)]));
    const fresh = new Map(keys.flatMap((key, i) => (known.get(key) ? [] : [[key, pictures[i]] as const])));
    const values = await work([...fresh.values()]);
    [...fresh.keys()].forEach((key, i) => {
      known.set(key, values[i]);
      remembered.set(key, values[i]);
    });
    return keys.map((key) => known.get(key)!);
  };
}
