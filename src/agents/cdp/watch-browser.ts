import { asCriticError, CriticError } from '../../core/errors.js';
import { describeValue } from '../../core/input.js';
import type { Action, Critic, Frame, Rect } from '../../core/types.js';
import { guard } from '../../core/watch/time.js';
import type { StepResult } from '../../core/watch/watcher.js';
import type { ComputerUseCall } from '../computer-use.js';
import { watchPage, type PageOptions } from '../playwright/watch-page.js';
import { attach } from './attach.js';
import { followAction } from './follow.js';
import { Tabs, type Tab } from './tabs.js';

const LISTING_MS = 15_000;

/** An action, as an object or in words, or a computer-use call as it comes. */
export type BrowserAction = Action | string | ComputerUseCall;

export interface BrowserOptions extends Omit<PageOptions, 'mask'> {
  /** Regions whose changes never count. */
  mask?: readonly Rect[];
  /** The only tab to watch, by its DevTools target id or its address. Without it, the tab that is acted on is found. */
  tab?: string;
}

export interface BrowserWatcher {
  /** Runs `perform` exactly once and judges what came of it. An error from `perform` passes through. */
  step<Value>(
    action: BrowserAction,
    perform: () => Value | Promise<Value>,
    options?: BrowserOptions,
  ): Promise<StepResult<Value, Frame>>;
  /** Detaches. The browser lives on. */
  close(): Promise<void>;
}

function named(tabs: Tab[], name: string | undefined): Tab[] {
  if (tabs.length === 0)
    throw new CriticError('capture-failed', 'The browser has no tab that answers. Open one first.');
  const found = tabs.filter(({ id, page }) => name === undefined || name === id || name === page.url());
  if (found.length > 0) return found;
  throw new CriticError('bad-input', `No tab has the target id or the address ${describeValue(name)}.`);
}

/**
 * Judges the actions of whoever drives a Chromium, through its DevTools address.
 *
 * @example
 * const watcher = await watchBrowser(critic, 'http://127.0.0.1:9222');
 * const { verdict } = await watcher.step('click the Pay button', () => page.click('#pay'));
 * await watcher.close();
 */
export async function watchBrowser(
  critic: Critic<Frame>,
  address: string | URL,
  defaults: BrowserOptions = {},
): Promise<BrowserWatcher> {
  if (typeof critic?.score !== 'function') {
    throw new CriticError('bad-input', "watchBrowser takes a loaded critic and then a browser's DevTools address.");
  }
  const { browser, observer } = await attach(address);
  const tabs = new Tabs(browser, (page) => watchPage(critic, page));
  const closing = new AbortController();
  let running: Promise<unknown> | undefined;

  function throwIfDetached(): void {
    if (closing.signal.aborted) throw new CriticError('closed', 'The watcher is closed.');
    if (browser.isConnected()) return;
    throw new CriticError('capture-failed', 'The browser has gone. Start it again, and attach a new watcher.');
  }

  async function run<Value>(
    action: BrowserAction,
    perform: () => Value | Promise<Value>,
    { tab, ...options }: BrowserOptions,
  ): Promise<StepResult<Value, Frame>> {
    const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
    const list = async (): Promise<Tab[]> => {
      const listing = guard(tabs.list(), signal, { ms: LISTING_MS, what: 'Listing the tabs' });
      return listing.catch((error: unknown) => {
        throw asCriticError(error, 'capture-failed', 'Cannot list the tabs');
      });
    };
    observer.holdNewTabs(true);
    try {
      const all = await list();
      return await followAction({ all, watched: named(all, tab), list }, action, perform, { ...options, signal });
    } catch (error) {
      if (error instanceof CriticError) throwIfDetached();
      throw error;
    } finally {
      observer.holdNewTabs(false);
    }
  }

  return {
    async step(action, perform, options) {
      if (typeof perform !== 'function') {
        throw new CriticError('bad-input', 'A step needs a function that performs the action.');
      }
      if (running) throw new CriticError('bad-input', 'A step is still running: await it before the next one.');
      throwIfDetached();
      const result = run(action, perform, { ...defaults, ...options }).finally(() => (running = undefined));
      running = result.catch(() => {});
      return result;
    },
    async close() {
      closing.abort();
      // A step that is cut short still takes its probes out of the pages.
      await running;
      await tabs.close();
      await browser.close();
    },
  };
}
