import { messageOf } from '../../core/errors.js';
import { digestOf } from '../bytes.js';
import type { Entry } from '../import/importer.js';
import { readRunPicture, type PictureBytes } from '../pictures.js';
import type { RunStep, SkippedStep } from '../types.js';
import { SIDES, type FrameUse, type Side, type UnjudgedRecord } from './records.js';

export interface PrepareOptions {
  /** A picture's path from the report's folder. */
  pathOf?(absolute: string): string;
  /** Judges a step by its pictures even if it has a recorded verdict. */
  rescore?: boolean;
}

export interface ReadFrame {
  picture: PictureBytes;
  use: FrameUse;
}

export type ReadFrames = Partial<Record<Side, ReadFrame>>;

/** An entry whose pictures are read but not yet decoded: enough to tell whether an earlier record still holds. */
export type Prepared = { key: string } & (
  { step: RunStep; frames: Required<ReadFrames> } | { unjudged: Omit<UnjudgedRecord, 'key'>; frames: ReadFrames }
);

export async function prepare(entry: Entry, { pathOf, rescore }: PrepareOptions = {}): Promise<Prepared> {
  if ('error' in entry) return withoutVerdict('error', entry, entry.error.message, {});
  const frames: ReadFrames = {};
  let problem = '';
  for (const side of SIDES) {
    const source = entry[side];
    if (!source) continue;
    try {
      const picture = await readRunPicture(source, side);
      const { bytes, width, height } = picture;
      const path = source.path && pathOf?.(source.path);
      frames[side] = { picture, use: { id: await digestOf(bytes), width, height, path } };
    } catch (error) {
      problem ||= messageOf(error);
    }
  }
  if ('skipped' in entry) return withoutVerdict('skipped', entry, entry.skipped, frames);
  const { before, after } = frames;
  if (!before || !after) return withoutVerdict('error', entry, problem, frames);
  const step = rescore ? { ...entry, verdict: undefined } : entry;
  const key = await digestOf(JSON.stringify({ ...step, before: before.use, after: after.use }));
  return { key, step, frames: { before, after } };
}

export function unjudgedOf(
  kind: UnjudgedRecord['kind'],
  { id, episode = '', action, task }: Omit<SkippedStep, 'skipped'>,
  message: string,
): Omit<UnjudgedRecord, 'key'> {
  return { kind, id, episode, action, task, message };
}

async function withoutVerdict(
  kind: UnjudgedRecord['kind'],
  entry: Entry,
  message: string,
  frames: ReadFrames,
): Promise<Prepared> {
  const unjudged = unjudgedOf(kind, entry, message);
  return { key: await digestOf(JSON.stringify([unjudged, frames.before?.use, frames.after?.use])), unjudged, frames };
}
