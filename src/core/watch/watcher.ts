import { parseAction } from '../action.js';
import { asCriticError, CriticError } from '../errors.js';
import { mayHaveSubmitted, neverLanded } from '../live/effects.js';
import type { Action, Critic, Rect, Verdict } from '../types.js';
import { Aftermath } from './aftermath.js';
import { observeIdle } from './ambient.js';
import { Expected, readExpectation, type Expectation } from './expectation.js';
import { Film } from './film.js';
import { checkFinding, fuse, type Finding } from './fuse.js';
import { Reviewer } from './reviewer.js';
import type { Platform, Shot, Witness } from './platform.js';
import { typedSecret } from '../text/quote.js';
import { actionWithout, errorWithout, verdictWithout } from '../text/secrets.js';
import { settle, type Timing } from './settle.js';
import { abortError, guard } from './time.js';

export const DEADLINE_MS = 5000;
const CHECK_EVERY_MS = 100;

/** Runs once the page has settled. Its finding comes before the built-in ones. */
export type Validator = (step: {
  action: Action;
  task?: string;
  /** The verdict so far, from pixels, timing and the browser's signals. */
  verdict: Verdict;
}) => Finding | undefined | Promise<Finding | undefined>;

/** Given to the watcher, or to one step, where they replace the watcher's. */
export interface WatchOptions extends Partial<Timing> {
  task?: string;
  /** What the action should bring about. The step waits for it until the deadline, and fails without it. */
  expect?: Expectation;
  /** Regions whose changes never count, in CSS pixels of the viewport. */
  mask?: readonly Rect[];
  validators?: readonly Validator[];
  /** Called when the deadline finds the page still loading. Return true to wait for one more deadline. */
  onTimeout?: () => boolean;
  signal?: AbortSignal;
}

export interface StepResult<Value, Picture> {
  verdict: Verdict;
  /** What the action returned; undefined if it is still waiting on a dialog that was left open. */
  value: Value;
  /** The critic's own verdict on the two frames, without the page's signals and before any validator had its say. */
  pixels: Verdict;
  /** The action as it was read, in CSS pixels and without secrets. */
  action: Action;
  /** False if the deadline came first. */
  settled: boolean;
  /** False only if the action provably did not get through, so that repeating it cannot do anything twice. */
  mayHaveLanded: boolean;
  /** Something may have left the page that a server acted on. Where only pixels are seen, that is never ruled out. */
  mayHaveSubmitted: boolean;
  /** A short hash of the page's address, text, fields and scroll position afterwards, where a witness can read them. */
  state?: string;
  /** The judged frames, without masks. They now belong to the caller. */
  before: Shot<Picture>;
  after: Shot<Picture>;
}

export interface Watcher<Picture> {
  /** Runs `perform` exactly once and judges what came of it. An error from `perform` passes through. */
  step<Value>(
    action: Action | string,
    perform: () => Value | Promise<Value>,
    options?: WatchOptions,
  ): Promise<StepResult<Value, Picture>>;
}

/** The paper's post-execution verification. The watcher holds no picture and no listener between steps. */
export function createWatcher<Picture>(
  critic: Critic<Picture>,
  platform: Platform<Picture>,
  defaults: WatchOptions = {},
): Watcher<Picture> {
  let isStepping = false;
  /** A page may echo a password steps after its field has gone. */
  const secrets = platform.secrets ?? new Set<string>();
  /** What moved by itself before the last step; undefined when the page has to be observed afresh. */
  let knownMotion: Rect[] | undefined;

  async function run<Value>(
    action: Action,
    perform: () => Value | Promise<Value>,
    options: WatchOptions,
  ): Promise<StepResult<Value, Picture>> {
    const { task, signal, onTimeout } = options;
    const timing = readTiming(options, platform.witness !== undefined);
    const masks = readMasks(options);
    const expectation = readExpectation(options.expect);
    if (expectation && !platform.witness) {
      throw new CriticError('bad-input', 'expect needs the text of the page, and this camera gives only pixels.');
    }
    if (signal?.aborted) throw abortError(signal);

    for (const secret of typedSecret(action)) secrets.add(secret);
    const film = new Film(platform, signal);
    const opening = platform.witness?.(action, masks, timing.deadlineMs);
    let witness: Witness | undefined;
    let handedOver: Shot<Picture>[] = [];
    try {
      film.allow(timing.deadlineMs);
      witness = opening && (await film.bounded('Reading the page', () => opening));
      const known = witness?.newPage ? undefined : knownMotion;
      const ms = known?.length === 0 || witness?.isHeldUp ? 0 : timing.observeMs;
      film.allow(timing.deadlineMs + ms);
      const { before, motion } = await observeIdle(film, {
        ms,
        masks,
        known: known ?? [],
        glimpses: platform.glimpses?.() ?? [],
      });
      knownMotion = motion.lasting;
      await film.bounded('Reading the page', async () => witness?.begin());
      const texts = expectation && (await film.bounded('Reading the page', () => witness!.texts()));
      const expected = expectation && texts && new Expected(expectation, texts[texts.length - 1]);

      const value = await performUnlessStuck(perform, witness, signal);

      const aftermath = new Aftermath(film, before, masks, motion);
      const meant = { action: witness?.continues ?? action, task, secrets: [...secrets] };
      const reviewer = new Reviewer(critic, film, aftermath, meant, witness);
      // Editors wipe text on clocks of their own, which is worth the wait on a page not yet known to be quiet.
      const isWary = ms > 0 && action.type === 'type';
      const parts = { film, aftermath, reviewer, witness, critic, meant, expected };
      const judged = await settle(parts, { ...timing, onTimeout, isWary });
      const { pixels, findings, after, settled, live } = judged;
      if (!settled) knownMotion = undefined;

      for (const secret of live?.secrets ?? []) secrets.add(secret);
      const soFar = verdictWithout(fuse(judged.verdict, findings, critic.threshold), secrets);
      const added = await validate(options, { action, task, verdict: soFar }, timing.deadlineMs);
      const verdict = verdictWithout(fuse(judged.verdict, [...added, ...findings], critic.threshold), secrets);
      handedOver = [before, after];
      const isHarmless = action.type === 'scroll' || action.type === 'hover';
      const mayHaveLanded = !(verdict.outcome === 'no-op' && (isHarmless || (live && neverLanded(live))));
      const facts = {
        action: actionWithout(action, secrets),
        settled,
        mayHaveLanded,
        mayHaveSubmitted: mayHaveLanded && !isHarmless && (!live || mayHaveSubmitted(live)),
        state: live?.page.isOpaque ? undefined : live?.page.state,
      };
      return { verdict, value, pixels: verdictWithout(pixels, secrets), ...facts, before, after };
    } finally {
      film.close(handedOver);
      // A witness that opens after the step gave up on it still has listeners to remove.
      if (witness) await witness.close();
      else opening?.then((late) => late.close()).catch(() => {});
    }
  }

  return {
    async step(action, perform, options) {
      if (typeof perform !== 'function') {
        throw new CriticError('bad-input', 'A step needs a function that performs the action.');
      }
      if (isStepping) throw new CriticError('bad-input', 'A step is still running: await it before the next one.');
      isStepping = true;
      try {
        return await run(parseAction(action), perform, { ...defaults, ...options });
      } catch (error) {
        throw errorWithout(error, secrets);
      } finally {
        isStepping = false;
      }
    },
  };
}

/** Runs the action, and stops waiting for it if it can end only after the step has. */
async function performUnlessStuck<Value>(
  perform: () => Value | Promise<Value>,
  witness?: Witness,
  signal?: AbortSignal,
): Promise<Value> {
  let timer: ReturnType<typeof setInterval> | undefined;
  const stuck = new Promise<undefined>((resolve) => {
    if (witness?.isStuck) timer = setInterval(() => witness.isStuck?.() && resolve(undefined), CHECK_EVERY_MS);
  });
  try {
    return (await guard(Promise.race([(async () => perform())(), stuck]), signal)) as Value;
  } finally {
    clearInterval(timer);
  }
}

function readTiming(options: WatchOptions, hasWitness: boolean): Timing {
  const { deadlineMs = DEADLINE_MS, quietMs = hasWitness ? 150 : 280, patienceMs = 1000, observeMs = 1100 } = options;
  const timing: Timing = { deadlineMs, quietMs, patienceMs, observeMs };
  for (const [name, ms] of Object.entries(timing)) {
    if (!Number.isFinite(ms) || ms < 0 || ms > 3_600_000) {
      throw new CriticError('bad-input', `${name} must be between 0 and an hour, in milliseconds; got ${ms}.`);
    }
  }
  return timing;
}

function readMasks({ mask = [] }: WatchOptions): readonly Rect[] {
  const isRect = (rect?: Rect): boolean => [rect?.x, rect?.y, rect?.width, rect?.height].every(Number.isFinite);
  if (!Array.isArray(mask) || !mask.every(isRect)) {
    throw new CriticError('bad-input', 'mask must be a list of { x, y, width, height }.');
  }
  return mask;
}

async function validate(
  { validators = [], signal }: WatchOptions,
  step: Parameters<Validator>[0],
  ms: number,
): Promise<Finding[]> {
  try {
    const running = Promise.all(validators.map(async (validator) => validator(step)));
    const findings = await guard(running, signal, { ms, what: 'A validator' });
    return findings.flatMap((finding) => (finding ? [checkFinding(finding)] : []));
  } catch (error) {
    throw asCriticError(error, 'critic-failed', 'A validator failed');
  }
}
