import type { Pair } from './pairs.js';

export interface Timing {
  mean: number;
  p95: number;
  byKind: Record<string, number>;
}

/** Gets ready for a pair, off the clock, and gives the work to be timed. */
export type Contestant = (pair: Pair) => (() => unknown) | Promise<() => unknown>;

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The contestants take turns on each pair, so that a busy moment slows them all. A first round warms them up. */
export async function race<Name extends string>(
  contestants: Partial<Record<Name, Contestant>>,
  pairs: Pair[],
  rounds: number,
  onPair: () => void,
): Promise<Partial<Record<Name, Timing>>> {
  const entries = Object.entries<Contestant | undefined>(contestants).flatMap(([name, contestant]) =>
    contestant ? { name, contestant, times: [] as number[] } : [],
  );
  for (let round = 0; round <= rounds; round++) {
    for (const pair of pairs) {
      for (const { contestant, times } of entries) {
        const time = await timed(await contestant(pair));
        if (round > 0) times.push(time);
      }
      onPair();
    }
  }
  const kinds = [...new Set(pairs.map(({ kind }) => kind))];
  const summarise = (times: number[]): Timing => ({
    mean: mean(times),
    p95: percentile(times, 0.95),
    byKind: Object.fromEntries(
      kinds.map((kind) => [kind, mean(times.filter((_, i) => pairs[i % pairs.length].kind === kind))]),
    ),
  });
  return Object.fromEntries(entries.map(({ name, times }) => [name, summarise(times)])) as Record<Name, Timing>;
}
