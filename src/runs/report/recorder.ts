import { asCriticError } from '../../core/errors.js';
import { heatOf } from '../../core/heat.js';
import type { Critic, Verdict } from '../../core/types.js';
import { toBase64 } from '../bytes.js';
import type { PictureBytes } from '../pictures.js';
import type { RunStep } from '../types.js';
import type { FrameStore } from './frame-store.js';
import { unjudgedOf, type Prepared, type ReadFrame, type ReadFrames } from './prepare.js';
import { SIDES, type FrameRecord, type StepRecord, type TimelineRecord, type UnjudgedRecord } from './records.js';

/** What Node and a browser each do in their own way. */
export interface ReportPlatform<Picture> {
  critic: Critic<Picture>;
  decode(picture: PictureBytes): Promise<Picture>;
  /** Encodes a copy for the report, at a scale of at most 1. */
  shrink(picture: Picture, scale: number): Promise<Uint8Array>;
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
  const decodings = new WeakMap<ReadFrame, Promise<Picture>>();
  function decode(frame: ReadFrame): Promise<Picture> {
    if (!decodings.has(frame)) {
      const { id } = frame.use;
      if (last?.id !== id) last = { id, decoded: platform.decode(frame.picture) };
      decodings.set(frame, last.decoded);
    }
    return decodings.get(frame)!;
  }

  async function judge({ action, task, verdict }: RunStep, frames: Required<ReadFrames>): Promise<Verdict> {
    if (verdict) return verdict;
    const [before, after] = await Promise.all([decode(frames.before), decode(frames.after)]);
    return platform.critic.score({ before, after, action, task });
  }

  /** A picture that cannot be decoded is left out, and is the `problem`. */
  async function hold(read: ReadFrames): Promise<Held> {
    store.beginStep();
    const held: Held = { frames: [], uses: {} };
    for (const side of SIDES) {
      const frame = read[side];
      if (!frame) continue;
      try {
        const shrink = async (scale: number): Promise<Uint8Array> => platform.shrink(await decode(frame), scale);
        const record = await store.recordOf(frame.use, frame.picture, shrink);
        if (record) store.add(record);
        if (record) held.frames.push(record);
        held.uses[side] = frame.use;
      } catch (error) {
        held.problem ??= error;
      }
    }
    return held;
  }

  return (prepared) => {
    const { key } = prepared;
    if ('unjudged' in prepared) {
      return async () => {
        const { frames, uses } = await hold(prepared.frames);
        return { frames, record: { ...prepared.unjudged, key, ...uses } };
      };
    }
    const { step } = prepared;
    const judging = judge(step, prepared.frames);
    judging.catch(() => {}); // Awaited only in the step's turn.

    return async () => {
      const { frames, uses, problem } = await hold(prepared.frames);
      try {
        const verdict = await judging;
        if (problem) throw problem;
        return { frames, record: stepRecord(key, step, prepared.frames, verdict) };
      } catch (error) {
        const { code, message } = asCriticError(error, 'critic-failed', 'Cannot score the step');
        // A damaged picture will be damaged again, but the critic's own failure deserves another try.
        const lastingKey = code === 'bad-picture' ? key : '';
        return { frames, record: { ...unjudgedOf('error', step, message), key: lastingKey, ...uses } };
      }
    };
  };
}

interface Held {
  /** Those that the report did not hold yet. */
  frames: FrameRecord[];
  uses: Pick<UnjudgedRecord, 'before' | 'after'>;
  problem?: unknown;
}

function stepRecord(key: string, step: RunStep, { before, after }: Required<ReadFrames>, verdict: Verdict): StepRecord {
  const { ok, success, progress, outcome, outcomes, sure, reason, changes, evidence, attention } = verdict;
  const cells = toBase64(Uint8Array.from(heatOf(attention), (heat) => Math.round(heat * 255)));
  return {
    kind: 'step',
    key,
    ...step,
    episode: step.episode ?? '',
    before: before.use,
    after: after.use,
    verdict: { ok, success, progress, outcome, outcomes, sure, reason, changes, evidence },
    live: step.verdict && true,
    heat: { rows: attention.rows, cols: attention.cols, cells },
  };
}
