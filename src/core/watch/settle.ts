import type { Aftermath } from './aftermath.js';
import type { Film } from './film.js';
import { fuse } from './fuse.js';
import type { Judge, Judgement } from './judge.js';
import type { Witness } from './platform.js';
import { sleep } from './time.js';

const LOOK_EVERY_MS = 60;
/** Brief effects come early, so later looks can be rarer. */
const SLOWEST_LOOK_MS = 200;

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
  judge: Judge<Picture>;
  witness: Witness | undefined;
}

/** Looks until the page has settled on an answer or the deadline comes. The witness's findings are included. */
export async function settle<Picture>(
  { film, aftermath, judge, witness }: Parts<Picture>,
  { deadlineMs, quietMs, patienceMs, onTimeout, isWary }: Waiting,
  threshold: number,
): Promise<Judgement<Picture> & { settled: boolean }> {
  const started = performance.now();
  let deadline = started + deadlineMs;
  film.allow(deadlineMs);
  for (let looks = 1; ; looks++) {
    // Asking first means that the frame shows at least the state that the answer describes.
    const activity = witness && (await film.bounded('Reading the page', () => witness.poll()));
    const lookedAt = performance.now();
    await aftermath.look(activity);
    const elapsed = lookedAt - started;
    const isStill = lookedAt - aftermath.lastMotionAt >= quietMs;
    const settled = isStill && !activity?.busy;
    // One frame cannot tell whether the page moves.
    const isOverdue = performance.now() >= deadline && looks > 1;

    if (settled || isOverdue) {
      const judgement = await judge.judge(!isStill);
      const witnessed = witness?.findings(judgement) ?? [];
      const hasUnexplainedMotion = !isStill && !witnessed.some(({ outcome }) => outcome === 'timeout');
      const findings = [
        ...witnessed,
        ...(hasUnexplainedMotion ? [judge.unsettled(judgement)] : []),
        ...judgement.findings,
      ];
      const { outcome } = fuse(judgement.pixels, findings, threshold);
      const mayStillCome = outcome === 'timeout' || ((outcome === 'no-op' || isWary) && elapsed < patienceMs);
      if (isOverdue && outcome === 'timeout' && onTimeout?.()) {
        deadline = performance.now() + deadlineMs;
        film.allow(deadlineMs);
      } else if (isOverdue || !mayStillCome) {
        return { ...judgement, findings, settled };
      }
    } else if (looks === 1 && !activity?.busy) {
      // Most first frames are also the last, and scoring now hides the critic's time in the wait for stillness.
      await judge.judge(false);
      await sleep(Math.min(aftermath.lastMotionAt + quietMs + 1, deadline) - performance.now(), film.signal);
      continue;
    }
    const pause = Math.min(Math.max(LOOK_EVERY_MS, elapsed / 5), SLOWEST_LOOK_MS);
    await sleep(Math.min(lookedAt + pause, deadline) - performance.now(), film.signal);
  }
}
