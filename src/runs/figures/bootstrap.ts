import { FIGURE_NAMES, figuresOf, type FigureName, type Judgement } from './figures.js';

export type Intervals = Record<FigureName, [low: number, high: number] | null>;

const RESAMPLES = 1000;

/**
 * 95% percentile intervals. Whole groups are resampled, because the steps of one app or episode fail together.
 * The seed is fixed: the same steps give the same intervals, and every judge meets the same resamples.
 */
export function bootstrapIntervals(groups: readonly (readonly Judgement[])[]): Intervals {
  const random = seededRandom();
  const samples = Array.from({ length: groups.length > 1 ? RESAMPLES : 0 }, () => {
    const sample: Judgement[] = [];
    for (let draw = 0; draw < groups.length; draw++) {
      for (const judgement of groups[Math.floor(random() * groups.length)]!) sample.push(judgement);
    }
    return figuresOf(sample);
  });
  const names = Object.keys(FIGURE_NAMES) as FigureName[];
  return Object.fromEntries(names.map((name) => [name, middleOf(samples.map((sample) => sample[name]))])) as Intervals;
}

function middleOf(values: (number | null)[]): [number, number] | null {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))]!;
  return sorted.length > 0 ? [at(0.025), at(0.975)] : null;
}

/** The Park-Miller generator. */
function seededRandom(): () => number {
  const modulus = 2 ** 31 - 1;
  let state = 123_456_789;
  return () => (state = (state * 48_271) % modulus) / modulus;
}
