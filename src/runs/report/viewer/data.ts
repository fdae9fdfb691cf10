import { OUTCOMES, type Action } from '../../../core/types.js';
import type { EndRecord, FrameRecord, FrameUse, JobRecord, ReportRecord, TimelineRecord } from '../records.js';

export const STATUSES = [...OUTCOMES, 'error', 'skipped'] as const;
export type Status = (typeof STATUSES)[number];

export const STATUS_NAMES: Record<Status, string> = {
  success: 'Success',
  'no-op': 'No-op',
  'wrong-target': 'Wrong target',
  'page-error': 'Page error',
  timeout: 'Timeout',
  error: 'Unreadable',
  skipped: 'Skipped',
};

const records = [...document.querySelectorAll('[data-record]')].map(
  (script) => JSON.parse(script.textContent) as ReportRecord,
);

export const job = records[0] as JobRecord;
export const end = records.at(-1) as EndRecord;

/** The entries of each run, in the order of their first appearance. */
export const runs = new Map<string, TimelineRecord[]>();
for (const record of records) {
  if (!('episode' in record)) continue;
  if (!runs.has(record.episode)) runs.set(record.episode, []);
  runs.get(record.episode)!.push(record);
}

export const entries = [...runs.values()].flat();
export const steps = entries.filter((entry) => entry.kind === 'step');

export function statusOf(entry: TimelineRecord): Status {
  return entry.kind === 'step' ? entry.verdict.outcome : entry.kind;
}

export function hasFailed(entry: TimelineRecord): boolean {
  return entry.kind === 'step' && !entry.verdict.ok;
}

/** Frames stay unparsed until they are shown, which is what lets a large report open quickly. */
export function frameOf({ id }: FrameUse): FrameRecord {
  return JSON.parse(document.getElementById(`frame-${id}`)!.textContent) as FrameRecord;
}

/** A step's id without its run's name. */
export function shortIdOf({ id, episode }: TimelineRecord): string {
  return String(id).startsWith(`${episode}/`) ? String(id).slice(episode.length + 1) : String(id);
}

export function describeAction({ type, x, y, target, text, key, direction, url }: Action): string {
  const joint = text !== undefined || key || direction ? 'in ' : '';
  const words = [type, text !== undefined && `“${text}”`, key && (type === 'type' ? `+ ${key}` : key), direction, url];
  const point = x !== undefined && y !== undefined && `at ${Math.round(x)}, ${Math.round(y)}`;
  return [...words, target ? joint + target : point].filter(Boolean).join(' ');
}
