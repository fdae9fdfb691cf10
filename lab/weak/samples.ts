import { resolve } from 'node:path';
import { parseTarget } from '../../src/core/text/target.js';
import { toWords } from '../../src/core/text/words.js';
import type { Action, Outcome } from '../../src/core/types.js';
import type { RunStep } from '../../src/runs/types.js';
import type { Random } from '../support/random.js';

/** Above this the paper takes two frames for the same. */
const NO_OP_SSIM = 0.98;

export interface Run {
  steps: RunStep[];
  /** Of each step's two frames. */
  ssim: number[];
}

export interface WeakSample {
  id: string;
  episode?: string;
  before: string;
  after: string;
  action: Action;
  task?: string;
  label: Outcome;
  progress?: number;
  tags: string[];
}

export const STRATEGIES = [
  'positive',
  'action-mismatch',
  'words-mismatch',
  'state-mismatch',
  'ssim-no-op',
  'failed-run',
] as const;

const failed = ({ steps }: Run): boolean => steps[0].passed === false;

function sameAction(a: Action, b: Action): boolean {
  if (a.type !== b.type || a.text !== b.text || a.key !== b.key || a.direction !== b.direction) return false;
  if (a.x === undefined || b.x === undefined) return a.target?.toLowerCase() === b.target?.toLowerCase();
  return Math.hypot(a.x - b.x, (a.y ?? 0) - (b.y ?? 0)) < 24;
}

function sharesWord(a: string, b: string): boolean {
  const [first, second] = [a, b].map((target) => toWords(parseTarget(target).label).list);
  return first.some((word) => second.includes(word));
}

/** Where a failed run leaves the successful run of the same task that it follows longest. Unknown without one. */
export function divergence(run: Run, runs: Run[]): number | undefined {
  const followed = runs
    .filter((other) => other.steps[0].passed && other.steps[0].task === run.steps[0].task)
    .map(({ steps }) =>
      run.steps.findIndex(({ action }, t) => t >= steps.length || !sameAction(action, steps[t].action)),
    )
    .map((first) => (first < 0 ? run.steps.length : first));
  return followed.length > 0 ? Math.max(...followed) : undefined;
}

function sample(step: RunStep, strategy: string, label: Outcome, rest: Partial<WeakSample> = {}): WeakSample {
  const { episode, action, task } = step;
  const [before, after] = [step.before, step.after].map(({ path }) => resolve(path ?? ''));
  return { id: `${step.id}#${strategy}`, episode, before, after, action, task, label, tags: [strategy], ...rest };
}

/** What a step is, as recorded. A label that it already has always stands: SSIM calls a ticked checkbox a no-op. */
function asRecorded(run: Run, t: number, diverges: number | undefined): WeakSample | undefined {
  const step = run.steps[t];
  const { length } = run.steps;
  const astray = diverges !== undefined && t >= diverges;
  const progress = astray
    ? -(t - diverges + 1) / (length - diverges)
    : failed(run) && diverges === undefined
      ? undefined
      : (t + 1) / length;
  if (step.label)
    return sample(step, 'labelled', step.label, {
      progress: step.label === 'success' || astray ? progress : undefined,
    });
  if (run.ssim[t] > NO_OP_SSIM) return sample(step, 'ssim-no-op', 'no-op');
  if (astray) return sample(step, 'failed-run', 'wrong-target', { progress });
  return progress === undefined ? undefined : sample(step, 'positive', 'success', { progress });
}

/** Section 3.5 of the paper: each step as recorded, and mismatches made from each good one. */
export function weakSamples(random: Random, runs: Run[]): WeakSample[] {
  return runs.flatMap((run) => {
    const diverges = failed(run) ? divergence(run, runs) : undefined;
    const others = runs.filter((other) => other !== run);
    return run.steps.flatMap((step, t) => {
      const recorded = asRecorded(run, t, diverges);
      if (recorded?.label !== 'success') return recorded ?? [];
      const samples = [recorded];
      const unlike = run.steps.filter(({ action }) => !sameAction(action, step.action));
      if (unlike.length > 0)
        samples.push(sample(step, 'action-mismatch', 'wrong-target', { action: random.pick(unlike).action }));
      const { x, target } = step.action;
      const otherWords = unlike.flatMap(({ action }) =>
        action.target && target && !sharesWord(action.target, target) ? action.target : [],
      );
      if (x !== undefined && otherWords.length > 0) {
        const action = { ...step.action, target: random.pick(otherWords) };
        samples.push(sample(step, 'words-mismatch', 'wrong-target', { action }));
      }
      if (others.length > 0) {
        const { path } = random.pick(random.pick(others).steps).after;
        samples.push(sample(step, 'state-mismatch', 'wrong-target', { after: resolve(path ?? '') }));
      }
      return samples;
    });
  });
}
