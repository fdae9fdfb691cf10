/** Named numbers. A column's name is the path to its number, such as `place.width`. */
export type Numbers = { readonly [name: string]: number | Numbers };

export const flag = (value: unknown): number => (value ? 1 : 0);
/** Brings counts and lengths in pixels to about -1..1. */
export const squash = (value: number): number => (Math.sign(value) * Math.log1p(Math.abs(value) / 4)) / 5;

export function byName<Name extends string, Value>(
  names: readonly Name[],
  valueOf: (name: Name) => Value,
): Record<Name, Value> {
  const values = {} as Record<Name, Value>;
  for (const name of names) values[name] = valueOf(name);
  return values;
}

export const oneHot = (kinds: readonly string[], kind: string): Numbers =>
  byName(kinds, (other) => flag(other === kind));

/** Gives a function that lays named numbers out in the order of some columns. What `aim` did not find is 0. */
export function rowMaker(columns: readonly string[]): (numbers: Numbers) => number[] {
  const paths = columns.map((column) => column.split('.'));
  return (numbers) =>
    paths.map((path) => {
      let value: number | Numbers | undefined = numbers;
      for (const name of path) value = (value as Numbers | undefined)?.[name];
      if (value === undefined && path[0] === 'aim') return 0;
      if (typeof value !== 'number') throw new Error(`Nothing gives the column ${path.join('.')}.`);
      return value;
    });
}
