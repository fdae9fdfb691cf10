import { asCriticError, CriticError } from '../../core/errors.js';
import { heatOf } from '../../core/heat.js';
import type { Critic, Verdict } from '../../core/types.js';
import { digestOf, toBase64 } from '../bytes.js';
import type { Entry } from '../import/importer.js';
import { readRunPicture, type PictureBytes } from '../pictures.js';
import type { RunPicture, RunStep } from '../types.js';
import type { FrameStore } from './frame-store.js';
import type { FrameRecord, FrameUse, StepRecord, TimelineRecord, UnjudgedRecord } from './records.js';

/** What Node and a browser each do in their own way. */
export interface ReportPlatform<Picture> {
  critic: Critic<Picture>;
  decode(picture: PictureBytes): Promise<Picture>;
  /** Encodes a copy for the report, at a scale of at most 1. */
  shrink(picture: Picture, scale: number): Promise<Uint8Array>;
}

interface Side {
  picture: PictureBytes;
  use: FrameUse;
}

/** An entry whose pictures are read but not yet decoded: enough to tell whether an earlier record still holds. */
export type Prepared = UnjudgedRecord | { key: string; step: RunStep; sides: [Side, Side] };

export async function prepare(entry: Entry): Promise<Prepared> {
  if ('skipped' in entry) return unjudged('skipped', entry, entry.skipped);
  if ('error' in entry) return unjudged('error', entry, entry.error.message);
  try {
    const sides: [Side, Side] = [await sideOf(entry.before, 'before'), await sideOf(entry.after, 'after')];
    const key = await digestOf(JSON.stringify({ ...entry, before: sides[0].use, after: sides[1].use }));
    return { key, step: entry, sides };
  } catch (error) {
    return unjudged('error', entry, asCriticError(error, 'bad-picture', 'Cannot read a picture').message);
  }
}

/** A step's records: any new frames, then its own. */
export interface Records {
  frames: FrameRecord[];
  record: TimelineRecord;
}

/**
 * Gives a function that starts to score a prepared entry. Several may be under way, but each must be finished in its
 * turn, by the function that it returns: how a frame is stored depends on those before it.
 */
export function createRecorder<Picture>(
  platform: ReportPlatform<Picture>,
  store: FrameStore,
): (prepared: Prepared) => () => Promise<Records> {
  // One step's after frame is often the next one's before frame.
  let last: { id: string; decoded: Promise<Picture> } | undefined;
  const decode = ({ picture, use: { id } }: Side): Promise<Picture> =>
    (last = last?.id === id ? last : { id, decoded: platform.decode(picture) }).decoded;

  return (prepared) => {
    if ('kind' in prepared) return async () => ({ frames: [], record: prepared });
    const { key, step, sides } = prepared;
    const { action, task } = step;
    const decoding = Promise.all([decode(sides[0]), decode(sides[1])]);
    const scoring = decoding.then(([before, after]) => platform.critic.score({ before, after, action, task }));
    scoring.catch(() => {}); // Awaited only in the step's turn.

    return async () => {
      store.beginStep();
      try {
        const decoded = await decoding;
        const copies = sides
          .slice(0, sides[0].use.id === sides[1].use.id ? 1 : 2)
          .map(({ picture, use }, index) =>
            store.recordOf(use.id, picture, (scale) => platform.shrink(decoded[index]!, scale)),
          );
        const [verdict, ...made] = await Promise.all([scoring, ...copies]);
        const frames = made.filter((frame) => frame !== undefined);
        for (const frame of frames) store.add(frame);
        return { frames, record: stepRecord(key, step, sides, verdict) };
      } catch (error) {
        const { message } = asCriticError(error, 'critic-failed', 'Cannot score the step');
        // A damaged picture will be damaged again, but the critic's own failure deserves another try.
        const isLasting = error instanceof CriticError && error.code === 'bad-picture';
        return { frames: [], record: { ...(await unjudged('error', step, message)), key: isLasting ? key : '' } };
      }
    };
  };
}

async function sideOf(source: RunPicture, side: 'before' | 'after'): Promise<Side> {
  const picture = await readRunPicture(source, side);
  const { bytes, width, height } = picture;
  return { picture, use: { id: await digestOf(bytes), width, height, path: source.path } };
}

async function unjudged(
  kind: UnjudgedRecord['kind'],
  { id, episode = '' }: Entry,
  message: string,
): Promise<UnjudgedRecord> {
  return { kind, key: await digestOf(JSON.stringify([id, episode, message])), id, episode, message };
}

function stepRecord(key: string, step: RunStep, [before, after]: [Side, Side], verdict: Verdict): StepRecord {
  const { ok, success, progress, outcome, outcomes, sure, reason, changes, attention } = verdict;
  const cells = toBase64(Uint8Array.from(heatOf(attention), (heat) => Math.round(heat * 255)));
  return {
    kind: 'step',
    key,
    ...step,
    episode: step.episode ?? '',
    before: before.use,
    after: after.use,
    verdict: { ok, success, progress, outcome, outcomes, sure, reason, changes },
    heat: { rows: attention.rows, cols: attention.cols, cells },
  };
}
