import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { LiveStep } from '../../src/core/live/signals.js';
import type { Outcome, Verdict } from '../../src/core/types.js';

/** One line of a live recording. */
export interface Recorded {
  id: string;
  /** The app, or `pages` for a generated page. */
  app: string;
  kind: string;
  language?: string;
  expect: Outcome[];
  says?: string;
  /** All that the judge was given. Absent if the critic had no judge. */
  step?: LiveStep;
  verdict?: Omit<Verdict, 'attention'>;
  /** Whether the accessibility snapshots before and after differ. */
  snapshotDiffers?: boolean;
}

export function readRecording(path: string): Recorded[] {
  if (!existsSync(path)) return [];
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Recorded);
}

export function appendRecorded(path: string, recorded: Recorded): void {
  mkdirSync(dirname(path), { recursive: true });
  const withoutMaps = (key: string, value: unknown): unknown =>
    key === 'attention' ? { rows: 0, cols: 0, weights: [], magnitude: [] } : value;
  appendFileSync(path, `${JSON.stringify(recorded, withoutMaps)}\n`);
}
