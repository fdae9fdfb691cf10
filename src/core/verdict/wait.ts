// A wait fails only if the page still loads. Where nothing changed the frames' difference cannot show that, so the
// model is asked about the after frame as if it had just arrived.
import type { Frame, Verdict } from '../types.js';
import type { Calibration } from './calibration.js';

const GREY = 128;

/** Nothing has this colour all over, so against it the whole of a frame is new. */
export function emptyLike({ width, height }: Frame): Frame {
  const pixel = new Uint32Array(Uint8Array.of(GREY, GREY, GREY, 255).buffer)[0];
  return { data: new Uint8Array(new Uint32Array(width * height).fill(pixel).buffer), width, height };
}

/** `seen` is the verdict on the wait's own frames, and `arrival` that on the after frame alone, if nothing changed. */
export function waitVerdictOf(
  seen: Verdict,
  arrival: Verdict | undefined,
  { sureBelow }: Calibration,
  threshold: number,
): Verdict {
  const { timeout } = (arrival ?? seen).outcomes;
  const success = 1 - timeout;
  const ok = success >= threshold;
  const outcome = ok ? 'success' : 'timeout';
  const reason = ok
    ? 'After the wait the page seems to be finished.'
    : 'After the wait the page still seems to be loading.';
  const isAsSeen = !arrival && outcome === seen.outcome;
  return {
    ...seen,
    ok,
    success,
    outcome,
    outcomes: { success, 'no-op': 0, 'wrong-target': 0, 'page-error': 0, timeout },
    // A small spinner that stands still is often missed.
    sure: isAsSeen ? seen.sure : !ok && success <= sureBelow,
    reason: isAsSeen ? seen.reason : reason,
    progress: isAsSeen ? seen.progress : 0,
  };
}
