import type { Frame } from '../../core/types.js';
import type { StepResult, Validator } from '../../core/watch/watcher.js';
import type { PageAction, PageOptions } from '../playwright/watch-page.js';
import type { Tab } from './tabs.js';

/** A step in one tab that has its before frame, and waits to hear whether the action went there. */
export class Standby {
  /** Settles when the action may run. */
  readonly ready: Promise<void>;
  isReady = false;
  /** It comes by itself if the action is stuck on a dialog in this tab. */
  readonly result: Promise<StepResult<void, Frame>>;
  private readonly stop = new AbortController();
  private resume = (): void => {};
  private note: Validator | undefined;

  constructor(
    readonly tab: Tab,
    action: PageAction,
    { signal, validators = [], ...options }: PageOptions,
  ) {
    let arrive = (): void => {};
    const arrived = new Promise<void>((resolve) => (arrive = resolve));
    const wait = (): Promise<void> => {
      this.isReady = true;
      arrive();
      return new Promise((resolve) => (this.resume = resolve));
    };
    this.result = tab.watcher.step(action, wait, {
      ...options,
      signal: AbortSignal.any([this.stop.signal, ...(signal ? [signal] : [])]),
      validators: [...validators, (step) => this.note?.(step)],
    });
    this.ready = Promise.race([arrived, this.result.then(() => {})]);
    this.ready.catch(() => {});
  }

  /** `note` tells what the tab's own watcher could not see. */
  judge(note: Validator | undefined): Promise<StepResult<void, Frame>> {
    this.note = note;
    this.resume();
    return this.result;
  }

  async dismiss(): Promise<void> {
    this.stop.abort();
    await this.result.catch(() => {});
  }
}
