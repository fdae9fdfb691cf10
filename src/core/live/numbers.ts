/** Columns by name. Each gives a number of about -1 to 1, or a truth. */
export type Columns<Subject> = Record<string, (subject: Subject) => number | boolean | undefined>;

export function rowOf<Subject>(columns: Columns<Subject>, subject: Subject): number[] {
  return Object.values(columns).map((column) => Number(column(subject) ?? 0));
}

/** One column for each name. */
export function each<Name extends string, Subject>(
  prefix: string,
  names: readonly Name[],
  column: (subject: Subject, name: Name) => number | boolean | undefined,
): Columns<Subject> {
  return Object.fromEntries(names.map((name) => [`${prefix}.${name}`, (subject: Subject) => column(subject, name)]));
}

/** Brings a count to 0..1, with most of the range for the first few. */
export const few = (count: number): number => Math.min(Math.log1p(count) / 4, 1);
