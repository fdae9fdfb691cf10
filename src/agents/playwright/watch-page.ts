import type { BrowserContext, Locator, Page } from 'playwright-core';
import { parseAction } from '../../core/action.js';
import { CriticError } from '../../core/errors.js';
import { isRecord } from '../../core/input.js';
import { errorWithout } from '../../core/text/secrets.js';
import type { Action, Critic, Frame, Rect, Size } from '../../core/types.js';
import { changedRects, patchFrame } from '../../core/watch/frames.js';
import type { Platform } from '../../core/watch/platform.js';
import { createWatcher, DEADLINE_MS, type StepResult, type WatchOptions } from '../../core/watch/watcher.js';
import { Recording } from '../../node/recording.js';
import { fromComputerUse, isComputerUse, type ComputerUseCall } from '../computer-use.js';
import { PageDialogs } from './dialogs.js';
import { isLocator, locate, rectsOf } from './locators.js';
import { Lookout } from './lookout.js';
import { viewportOf } from './viewport.js';
import { witnessPage, type PageWitness } from './witness.js';

/** An action, which may name its element by a locator; a locator alone is a click. Or a computer-use call as it comes. */
export type PageAction = (Action & { locator?: Locator }) | string | Locator | ComputerUseCall;

export interface PageOptions extends Omit<WatchOptions, 'mask'> {
  /** Regions or elements whose changes never count. */
  mask?: readonly (Rect | Locator)[];
  /** The size of the screenshots that a computer-use model is shown, if it is not the viewport's. */
  screenshot?: Size;
  /** A folder to which each step is added, with its frames and verdict, for `viscritic report`. */
  record?: string;
}

export interface PageWatcher {
  /** Runs `perform` exactly once and judges what came of it. An error from `perform` passes through. */
  step<Value>(
    action: PageAction,
    perform: () => Value | Promise<Value>,
    options?: PageOptions,
  ): Promise<StepResult<Value, Frame>>;
  /** Stops looking at the page between steps, which otherwise ends a minute after the last one. */
  close(): Promise<void>;
}

const bytesOf = ({ data }: Frame): Uint8Array => new Uint8Array(data.buffer, data.byteOffset, data.length);

/** A password typed in one tab may be repeated in another. */
const secretsByContext = new WeakMap<BrowserContext, Set<string>>();

/**
 * Judges the actions of an agent that drives a Playwright page, from its pixels and from the browser's own signals.
 *
 * @example
 * const save = page.getByRole('button', { name: 'Save' });
 * const { verdict } = await watchPage(critic, page).step(save, () => save.click());
 */
export function watchPage(critic: Critic<Frame>, page: Page, defaults: PageOptions = {}): PageWatcher {
  if (typeof critic?.score !== 'function' || typeof page?.context !== 'function') {
    throw new CriticError('bad-input', 'watchPage takes a loaded critic and then a Playwright page.');
  }
  // From now on, so that a dialog which opens before the first step is known.
  const dialogs = PageDialogs.of(page);
  const secrets = secretsByContext.get(page.context()) ?? new Set();
  secretsByContext.set(page.context(), secrets);
  const lookout = Lookout.of(page);
  let looksOut = defaults.observeMs !== 0;
  if (looksOut) lookout.resume();
  const visited = new Set<number>();
  let located: Locator | undefined;
  let witness: PageWitness;
  let isStepping = false;

  const platform: Platform<Frame> = {
    secrets,
    glimpses: () => lookout.glimpses,
    witness: async (action, masks, deadlineMs) =>
      (witness = await witnessPage(page, { action, masks, locator: located, secrets, visited, deadlineMs })),
    capture: () => witness.capture(),
    compare: async (first, second) =>
      Buffer.compare(bytesOf(first), bytesOf(second)) === 0 ? [] : changedRects(first, second),
    patch: async (base, source, rects) => patchFrame(base, source, rects),
  };
  const watcher = createWatcher(critic, platform);

  async function readAction(input: PageAction, { screenshot, signal, deadlineMs }: PageOptions): Promise<Action> {
    if (isComputerUse(input)) {
      const viewport = await viewportOf(page);
      return fromComputerUse(input, { viewport, screenshot: screenshot ?? page.viewportSize() ?? viewport });
    }
    const given: unknown = isLocator(input) ? { type: 'click', locator: input } : input;
    const action = parseAction(given);
    const locator = isRecord(given) ? given.locator : undefined;
    if (locator === undefined) return action;
    if (!isLocator(locator)) throw new CriticError('bad-action', "The action's locator must be a Playwright locator.");

    const timeout = Math.max(deadlineMs ?? DEADLINE_MS, 1);
    const box = await locate(locator, { timeout, signal, reveal: action.type !== 'scroll' });
    located = locator;
    return parseAction({ ...action, box });
  }

  return {
    async step(input, perform, given) {
      if (isStepping) throw new CriticError('bad-input', 'A step is still running: await it before the next one.');
      isStepping = true;
      lookout.pause();
      try {
        const { mask = [], record, ...options } = { ...defaults, ...given };
        if (!Array.isArray(mask)) throw new CriticError('bad-input', 'mask must be a list of rectangles or locators.');
        const recording = record === undefined || record === null ? undefined : await Recording.open(record);
        const action = await readAction(input, options);
        // No element can be found while a dialog is open.
        const masks = dialogs.open ? mask.filter((item) => !isLocator(item)) : mask;
        const rects = await rectsOf(masks, { timeout: DEADLINE_MS, signal: options.signal });
        const result = await watcher.step(action, perform, { ...options, mask: rects });
        const failure = await recording?.add({ ...result, task: options.task }, secrets);
        if (failure) result.verdict.evidence.push({ source: 'record', detail: failure });
        return result;
      } catch (error) {
        throw errorWithout(error, secrets);
      } finally {
        located = undefined;
        isStepping = false;
        if (looksOut) lookout.resume();
        else lookout.stop();
      }
    },
    async close() {
      looksOut = false;
      lookout.stop();
    },
  };
}
