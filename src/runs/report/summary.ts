import { plural } from '../../core/text/plural.js';
import { OUTCOMES, type Outcome, type Verdict } from '../../core/types.js';
import type { StepId } from '../types.js';
import type { TimelineRecord } from './records.js';

export interface Summary {
  /** Steps that were judged. */
  steps: number;
  /** Those of them that have the verdict which a watcher recorded. */
  live: number;
  outcomes: Record<Outcome, number>;
  failed: ({ id: StepId } & Pick<Verdict, 'outcome' | 'success' | 'sure' | 'reason'>)[];
  errors: { id: StepId; error: string }[];
  skipped: { id: StepId; reason: string }[];
}

export function emptySummary(): Summary {
  const outcomes = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Summary['outcomes'];
  return { steps: 0, live: 0, outcomes, failed: [], errors: [], skipped: [] };
}

export function addToSummary(summary: Summary, record: TimelineRecord): void {
  const { id } = record;
  if (record.kind === 'step') {
    const { ok, outcome, success, sure, reason } = record.verdict;
    summary.steps++;
    if (record.live) summary.live++;
    summary.outcomes[outcome]++;
    if (!ok) summary.failed.push({ id, outcome, success, sure, reason });
  } else if (record.kind === 'error') {
    summary.errors.push({ id, error: record.message });
  } else {
    summary.skipped.push({ id, reason: record.message });
  }
}

/** A run of which nothing was judged must not read like one in which nothing failed. */
export function headlineOf(failed: number, steps: number): string {
  return steps === 0 ? 'No step was judged' : `${failed} of ${plural(steps, 'step')} failed`;
}
