import type { Action, Outcome, Verdict } from '../../core/types.js';
import type { StepId } from '../types.js';

/**
 * A report is its own data: one record a line, then the viewer. So it can be written as it grows, taken up again
 * after an interruption, and merged with other shards.
 */
export const REPORT_FORMAT = 2;
/** Format 1 has absolute paths, and lacks some optional fields. */
export const READABLE_FORMATS = [1, REPORT_FORMAT];

export const SIDES = ['before', 'after'] as const;
export type Side = (typeof SIDES)[number];

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** The first record. A job is only resumed under the same one. */
export interface JobRecord {
  kind: 'job';
  format: number;
  title: string;
  /** A digest of the model's files. */
  model?: string;
  threshold: number;
  shard?: Shard;
  /** Where a shard was written, since it is often carried off alone to be merged. */
  folder?: string;
}

/** Comes before the first step that shows it. */
export interface FrameRecord {
  kind: 'frame';
  /** A digest of the original picture. */
  id: string;
  url: string;
  /** True if `url` holds the original's own bytes, and not a lossy copy. */
  exact?: boolean;
}

export interface FrameUse {
  id: string;
  /** Of the original; the report's copy may be smaller. */
  width: number;
  height: number;
  /** From the report's folder, if the picture is a file of its own. */
  path?: string;
}

interface EntryRecord {
  /** A digest of all that the record was made from. Empty if it should be made again. */
  key: string;
  id: StepId;
  episode: string;
}

/** The reports of version 0.1 lack these. */
type Details = 'changes' | 'evidence';

export interface StepRecord extends EntryRecord {
  kind: 'step';
  action: Action;
  task?: string;
  label?: Outcome;
  tags?: string[];
  passed?: boolean;
  app?: string;
  note?: string;
  before: FrameUse;
  after: FrameUse;
  verdict: Omit<Verdict, 'attention' | 'regions' | Details> & Partial<Pick<Verdict, Details>>;
  /** True if the verdict is the one that a watcher recorded, and not one of the two pictures alone. */
  live?: boolean;
  /** One byte a cell, in base64. */
  heat: { rows: number; cols: number; cells: string };
}

/** Keeps as much of the step as there is to show. */
export interface UnjudgedRecord extends EntryRecord, Partial<Pick<StepRecord, 'action' | 'task' | Side>> {
  kind: 'error' | 'skipped';
  message: string;
}

export type TimelineRecord = StepRecord | UnjudgedRecord;

/** The last record. It describes the whole job, so that shards can be checked against each other. */
export interface EndRecord {
  kind: 'end';
  entries: number;
  /** A digest of every entry's id and action. */
  digest: string;
}

export type ReportRecord = JobRecord | FrameRecord | TimelineRecord | EndRecord;
