import type { EventEmitter } from 'node:events';
import type { Frame, Request } from 'playwright-core';
import { guard, sleep } from '../../core/watch/time.js';
import { SIGNS_MODULE } from '../../witness/probe.generated.js';
import { SIGNS, type Sign } from '../../witness/signs.js';
import { apartInEach, type Remote } from '../playwright/worlds.js';
import type { Tab } from './tabs.js';

const MOST_FRAMES = 30;
/** A wheel reaches the page a frame or two after its driver has returned. */
const LATE_INPUT_MS = 150;
const ANSWER_MS = 1500;

const briefly = (work: Promise<unknown>): Promise<unknown> =>
  guard(work, undefined, { ms: ANSWER_MS, what: 'A tab' }).catch(() => {});

/** Notes, during one action, which tabs it reached. */
export class Signs {
  private readonly seen = new Map<Sign, Set<Tab>>(SIGNS.map((sign) => [sign, new Set()]));
  private readonly listeners = new Map<Remote, Tab>();
  private readonly removers: (() => unknown)[] = [];
  private isStopped = false;
  private decide = (): void => {};
  private readonly decided = new Promise<void>((resolve) => (this.decide = resolve));

  constructor(private readonly tabs: readonly Tab[]) {}

  async start(): Promise<void> {
    const starting = this.tabs.map((tab) => {
      const { page } = tab;
      for (const event of ['dialog', 'dialogclosed', 'close']) this.on(tab, event, () => true);
      this.on(tab, 'request', (request: Request) => request.isNavigationRequest() && !request.frame().parentFrame());
      this.on(tab, 'framenavigated', (frame: Frame) => !frame.parentFrame());
      const frames = page.frames().slice(0, MOST_FRAMES);
      const listening = Promise.allSettled(frames.map((frame) => this.listenIn(tab, frame)));
      return isAwake(tab) ? listening : undefined;
    });
    await briefly(Promise.all(starting));
  }

  /** Waits until whatever the action did has been reported. */
  async flush(): Promise<void> {
    const ask = async ([listener, tab]: [Remote, Tab]): Promise<unknown> =>
      !this.isStopped && isAwake(tab) && listener.call('flush');
    const answering = sleep(LATE_INPUT_MS).then(() => Promise.allSettled([...this.listeners].map(ask)));
    await briefly(Promise.race([this.decided, answering]));
  }

  /** The most telling sign that was seen, and the tabs that showed it, in their given order. */
  strongest(): { sign?: Sign; tabs: Tab[] } {
    const [sign, shown] = [...this.seen].find(([, tabs]) => tabs.size > 0) ?? [];
    return { sign, tabs: this.tabs.filter((tab) => shown?.has(tab)) };
  }

  stop(): void {
    this.isStopped = true;
    for (const remove of this.removers.splice(0)) remove();
  }

  private note(tab: Tab, sign: Sign): void {
    this.seen.get(sign)?.add(tab);
    if (sign === 'input' || this.tabs.length === 1) this.decide();
  }

  private on<Payload>(tab: Tab, event: string, counts: (payload: Payload) => boolean): void {
    const emitter = tab.page as unknown as EventEmitter;
    const listener = (payload: Payload): void => void (counts(payload) && this.note(tab, 'browser event'));
    emitter.on(event, listener);
    this.removers.push(() => emitter.off(event, listener));
  }

  private async listenIn(tab: Tab, frame: Frame): Promise<void> {
    const { remotes, close } = await apartInEach(frame, `${SIGNS_MODULE}.listenForSigns()`, MOST_FRAMES);
    const remove = async (): Promise<void> => {
      await Promise.allSettled(remotes.map((listener) => listener.call('stop').then(() => listener.release())));
      await close().catch(() => {});
    };
    if (this.isStopped) return remove();
    this.removers.push(remove);
    for (const listener of remotes) {
      this.listeners.set(listener, tab);
      for (const sign of SIGNS) {
        listener
          .call('heard', sign)
          .then((isHeard) => isHeard && this.note(tab, sign))
          .catch(() => {});
      }
    }
    // Input overtakes questions, so these must be waiting in the page before the action runs.
    await Promise.allSettled(remotes.map((listener) => listener.call('flush')));
  }
}

export const isAwake = ({ hasDialog, isStuck }: Tab): boolean => !hasDialog && !isStuck;
