import type { Activity } from '../live/activity.js';
import type { LiveStep } from '../live/signals.js';
import type { Critic, Verdict } from '../types.js';
import type { Aftermath } from './aftermath.js';
import type { Expected } from './expectation.js';
import type { Film } from './film.js';
import { fuse, type Finding } from './fuse.js';
import type { Witness } from './platform.js';
import { STILL_MOVING, type Review, type Reviewer } from './reviewer.js';
import { sleep } from './time.js';
import { liveStepOf, weigh, type Meant } from './weigh.js';

const LOOK_EVERY_MS = 60;
/** Brief effects come early, so later looks can be rarer. */
const SLOWEST_LOOK_MS = 200;

const UNREAD: Finding = { source: 'timing', detail: 'the page could not be read before the action', doubt: true };

export interface Timing {
  /** The longest wait for the page to settle after the action; 5000. */
  deadlineMs: number;
  /** How long the page must be still; 150 with the browser's signals, 280 on pixels alone. */
  quietMs: number;
  /** How long to wait for a late effect before calling a step a no-op; 1000. */
  patienceMs: number;
  /** How long to watch a new or moving page before the action, to learn what moves by itself; 1100. */
  observeMs: number;
}

interface Waiting extends Timing {
  onTimeout?: () => boolean;
  /** Even a success is watched for `patienceMs`, in case it is taken back. */
  isWary: boolean;
}

interface Parts<Picture> {
  film: Film<Picture>;
  aftermath: Aftermath<Picture>;
  reviewer: Reviewer<Picture>;
  witness: Witness | undefined;
  critic: Critic<Picture>;
  meant: Meant;
  expected: Expected | undefined;
}

export interface Judged<Picture> extends Review<Picture> {
  /** The model's verdict on all that is known, before `findings` have their say. */
  verdict: Verdict;
  live?: LiveStep;
}

async function judge<Picture>(parts: Parts<Picture>, isMoving: boolean): Promise<Judged<Picture>> {
  const { film, reviewer, witness, critic, meant, expected } = parts;
  const review = await reviewer.review(isMoving);
  if (!witness) {
    const findings = [...(isMoving ? [reviewer.unsettled(review)] : []), ...review.findings];
    return { ...review, findings, verdict: review.pixels };
  }
  const live = liveStepOf(witness, review, meant);
  const verdict = await weigh(critic, live, film.signal);
  // What ignored motion may hide from the frames, it does not hide from the probe.
  const noted = review.findings.map((finding) => ({ ...finding, doubt: finding.doubt && live.page.isOpaque }));
  const findings = [
    ...(expected ? [expected.finding(verdict, live)] : []),
    ...(isMoving && verdict.outcome !== 'timeout' ? [STILL_MOVING] : []),
    ...(live.wasUnread ? [UNREAD] : []),
    ...noted,
  ];
  return { ...review, pixels: live.pixels, findings, verdict, live };
}

interface HeadStart {
  stillAt: number;
  /** Whether the last frame showed no motion, and the page has reported nothing new since. */
  isFrameCurrent(): boolean;
}

/**
 * Most first frames are also the last, so the wait for stillness is used to judge, and to take the frame that confirms
 * it. Returns in time to ask the page once more, if that and the frame take as long as they just did.
 */
async function useTheWait<Picture>(
  parts: Parts<Picture>,
  activity: Activity | undefined,
  { stillAt, askingMs, lookingMs }: Record<'stillAt' | 'askingMs' | 'lookingMs', number>,
): Promise<HeadStart> {
  const { film, aftermath, witness } = parts;
  const { live } = await judge(parts, false);
  const reported = (): string => JSON.stringify(witness?.signals());
  let seen: string | undefined;
  // Where the probe cannot read, only a frame at the very end can vouch for the page.
  if (live && !live.page.isOpaque) {
    await sleep(stillAt - askingMs - lookingMs - performance.now(), film.signal);
    const [signals, { latest }] = [reported(), aftermath];
    await aftermath.look(activity);
    if (aftermath.latest === latest) seen = signals;
  }
  await sleep(stillAt - askingMs - performance.now(), film.signal);
  return { stillAt, isFrameCurrent: () => seen !== undefined && seen === reported() };
}

/** Looks until the page has settled on an answer or the deadline comes. */
export async function settle<Picture>(
  parts: Parts<Picture>,
  { deadlineMs, quietMs, patienceMs, onTimeout, isWary }: Waiting,
): Promise<Judged<Picture> & { settled: boolean }> {
  const { film, aftermath, witness, critic, expected } = parts;
  const started = performance.now();
  let deadline = started + deadlineMs;
  film.allow(deadlineMs);
  let headStart: HeadStart | undefined;
  for (let looks = 1; ; looks++) {
    const askedAt = performance.now();
    // Asking first means that the frame shows at least the state that the answer describes.
    const activity = witness && (await film.bounded('Reading the page', () => witness.poll()));
    if (witness) expected?.see(await film.bounded('Reading the page', () => witness.texts()), witness.signals());
    if (headStart && headStart.stillAt > performance.now())
      await sleep(headStart.stillAt - performance.now(), film.signal);
    const lookedAt = performance.now();
    if (!headStart?.isFrameCurrent()) await aftermath.look(activity);
    headStart = undefined;
    if (activity?.isHalted) return { ...(await judge(parts, false)), settled: true };
    const elapsed = lookedAt - started;
    const isStill = lookedAt - aftermath.lastMotionAt >= quietMs;
    const settled = isStill && !activity?.busy;
    // One frame cannot tell whether the page moves.
    const isOverdue = performance.now() >= deadline && looks > 1;

    if ((settled && !expected?.isAwaited) || isOverdue) {
      const judged = await judge(parts, !isStill);
      const { outcome } = fuse(judged.verdict, judged.findings, critic.threshold);
      const mayStillCome = outcome === 'timeout' || ((outcome === 'no-op' || isWary) && elapsed < patienceMs);
      if (isOverdue && outcome === 'timeout' && onTimeout?.()) {
        deadline = performance.now() + deadlineMs;
        film.allow(deadlineMs);
      } else if (isOverdue || !mayStillCome) {
        return { ...judged, settled };
      }
    } else if (looks === 1 && !activity?.busy) {
      headStart = await useTheWait(parts, activity, {
        stillAt: Math.min(aftermath.lastMotionAt + quietMs + 2, deadline),
        askingMs: Math.min(lookedAt - askedAt, quietMs / 6),
        lookingMs: Math.min(performance.now() - lookedAt, quietMs / 5),
      });
      continue;
    }
    const pause = Math.min(Math.max(LOOK_EVERY_MS, elapsed / 5), SLOWEST_LOOK_MS);
    await sleep(Math.min(lookedAt + pause, deadline) - performance.now(), film.signal);
  }
}
