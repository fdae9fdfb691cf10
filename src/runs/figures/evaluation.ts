import { OUTCOMES, type Outcome, type Verdict } from '../../core/types.js';
import { PIXELMATCH_THRESHOLD, SSIM_THRESHOLD } from './baseline-thresholds.js';
import { bootstrapIntervals, type Intervals } from './bootstrap.js';
import { confusionOf, figuresOf, type Confusion, type Figures, type Judgement } from './figures.js';

/** All that an evaluation keeps of one labelled step. */
export interface Measurement {
  file: string;
  label: Outcome;
  tags?: string[];
  episode?: string;
  app?: string;
  verdict: Pick<Verdict, 'ok' | 'outcome' | 'sure'>;
  /** The baselines' raw scores. */
  pixelmatch: number;
  ssim: number;
  /** Absent for frames of two sizes, which pixelmatch cannot compare. */
  milliseconds?: { critic: number; pixelmatch: number };
}

export const JUDGES = ['critic', 'pixelmatch', 'ssim'] as const;
export type Judge = (typeof JUDGES)[number];

export type Slice = Record<Judge, Figures> & { steps: number };

export interface Evaluation extends Slice {
  intervals: Record<Judge, Intervals> & { over: 'apps' | 'episodes' | 'steps'; groups: number };
  confusion: Confusion;
  byFile: Record<string, Slice>;
  byOutcome: Record<string, Slice>;
  byTag: Record<string, Slice>;
  meanMilliseconds: { critic: number; pixelmatch: number } | null;
}

export function evaluate(steps: readonly Measurement[]): Evaluation {
  const { over, groups } = resamplingUnits(steps);
  const byLabel = steps.toSorted((a, b) => OUTCOMES.indexOf(a.label) - OUTCOMES.indexOf(b.label));
  return {
    ...sliceOf(steps),
    intervals: {
      over,
      groups: groups.length,
      ...byJudge((judge) => bootstrapIntervals(groups.map((group) => judgementsOf(group, judge)))),
    },
    confusion: confusionOf(judgementsOf(steps, 'critic')),
    byFile: breakDown(steps, (step) => [step.file]),
    byOutcome: breakDown(byLabel, (step) => [step.label]),
    byTag: breakDown(steps, (step) => step.tags ?? []),
    meanMilliseconds: meanTimes(steps),
  };
}

export function judgementsOf(steps: readonly Measurement[], judge: Judge): Judgement[] {
  return steps.map(({ label, verdict, pixelmatch, ssim }) => {
    if (judge === 'critic') return { label, ...verdict };
    return { label, ok: judge === 'pixelmatch' ? pixelmatch > PIXELMATCH_THRESHOLD : ssim < SSIM_THRESHOLD };
  });
}

function byJudge<Value>(make: (judge: Judge) => Value): Record<Judge, Value> {
  return { critic: make('critic'), pixelmatch: make('pixelmatch'), ssim: make('ssim') };
}

function sliceOf(steps: readonly Measurement[]): Slice {
  return { steps: steps.length, ...byJudge((judge) => figuresOf(judgementsOf(steps, judge))) };
}

type KeysOf = (step: Measurement, index: number) => string[];

function groupBy(steps: readonly Measurement[], keysOf: KeysOf): Map<string, Measurement[]> {
  const groups = new Map<string, Measurement[]>();
  steps.forEach((step, index) => {
    for (const key of keysOf(step, index)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(step);
    }
  });
  return groups;
}

function breakDown(steps: readonly Measurement[], keysOf: KeysOf): Record<string, Slice> {
  return Object.fromEntries([...groupBy(steps, keysOf)].map(([key, group]) => [key, sliceOf(group)]));
}

/** The largest unit of which there are several. A step that lacks it falls to the next smaller one. */
function resamplingUnits(steps: readonly Measurement[]): {
  over: Evaluation['intervals']['over'];
  groups: Measurement[][];
} {
  const episodeOf: KeysOf = (step, index) => [step.episode ? `episode ${step.file} ${step.episode}` : `step ${index}`];
  const apps = groupBy(steps, (step, index) => (step.app ? [`app ${step.app}`] : episodeOf(step, index)));
  if (apps.size > 1 && steps.some((step) => step.app)) return { over: 'apps', groups: [...apps.values()] };
  const episodes = groupBy(steps, episodeOf);
  if (episodes.size > 1 && steps.some((step) => step.episode))
    return { over: 'episodes', groups: [...episodes.values()] };
  return { over: 'steps', groups: steps.map((step) => [step]) };
}

function meanTimes(steps: readonly Measurement[]): Evaluation['meanMilliseconds'] {
  const times = steps.flatMap((step) => step.milliseconds ?? []);
  const mean = (judge: 'critic' | 'pixelmatch'): number =>
    times.reduce((sum, time) => sum + time[judge], 0) / times.length;
  return times.length > 0 ? { critic: mean('critic'), pixelmatch: mean('pixelmatch') } : null;
}
