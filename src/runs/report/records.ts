import type { Action, Outcome, Verdict } from '../../core/types.js';
import type { StepId } from '../types.js';

/**
 * A report is its own data: one record a line, then the viewer. So it can be written as it grows, taken up again
 * after an interruption, and merged with other shards.
 */
export const REPORT_FORMAT = 1;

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
}

/** Comes before the first step that shows it. */
export interface FrameRecord {
  kind: 'frame';
  /** A digest of the original picture. */
  id: string;
  url: string;
}

export interface FrameUse {
  id: string;
  /** Of the original; the report's copy may be smaller. */
  width: number;
  height: number;
  path?: string;
}

interface EntryRecord {
  /** A digest of all that the record was made from. Empty if it should be made again. */
  key: string;
  id: StepId;
  episode: string;
}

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
  /** The reports of version 0.1 have no `changes`. */
  verdict: Omit<Verdict, 'attention' | 'regions' | 'evidence' | 'changes'> & Partial<Pick<Verdict, 'changes'>>;
  /** One byte a cell, in base64. */
  heat: { rows: number; cols: number; cells: string };
}

export interface UnjudgedRecord extends EntryRecord {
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
