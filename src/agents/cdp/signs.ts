import type { EventEmitter } from 'node:events';
import type { Frame, JSHandle, Request } from 'playwright-core';
import { guard, sleep } from '../../core/watch/time.js';
import type { Tab } from './tabs.js';

/** What shows that a tab was acted on, the most telling first. */
const SIGNS = ['input', 'scripted input', 'browser event', 'coming to the front', 'motion'] as const;
export type Sign = (typeof SIGNS)[number];

const MOST_FRAMES = 30;
/** A wheel reaches the page a frame or two after its driver has returned. */
const LATE_INPUT_MS = 150;
const ANSWER_MS = 1500;

interface Listener {
  heard: Partial<Record<Sign, Promise<boolean>>>;
  /** The driver scrolled to the element before it pressed it. */
  revealed: Promise<boolean>;
  stop(): void;
}

/** Runs in a frame. A promise is answered at once, even if the event then takes the document away or opens a dialog. */
function listen(): Listener {
  const stop = new AbortController();
  const first = (types: string[], counts: (event: Event) => boolean): Promise<boolean> =>
    new Promise((resolve) => {
      stop.signal.addEventListener('abort', () => resolve(false));
      for (const type of types) {
        const options = { capture: true, passive: true, signal: stop.signal };
        window.addEventListener(type, (event) => void (counts(event) && resolve(true)), options);
      }
    });
  const inputs = ['pointerdown', 'click', 'keydown', 'input', 'change', 'wheel', 'drop'];
  const [left, top] = [scrollX, scrollY];
  const scrolled = new Set<EventTarget | null>();
  let presses = 0;
  const isRevealed = (press: Event): boolean =>
    presses++ === 0 && (scrollX !== left || scrollY !== top || press.composedPath().some((node) => scrolled.has(node)));
  window.addEventListener('scroll', ({ target }) => scrolled.add(target), { capture: true, signal: stop.signal });
  return {
    revealed: first(['pointerdown', 'click'], isRevealed),
    heard: {
      input: first(inputs, (event) => event.isTrusted),
      'scripted input': first(inputs, (event) => !event.isTrusted),
      'coming to the front': first(['visibilitychange'], () => !document.hidden),
      motion: first(['pointermove', 'scroll'], () => true),
    },
    stop: () => stop.abort(),
  };
}

const briefly = (work: Promise<unknown>): Promise<unknown> =>
  guard(work, undefined, { ms: ANSWER_MS, what: 'A tab' }).catch(() => {});

/** Notes, during one action, which tabs it reached. */
export class Signs {
  /** The tabs in which the driver scrolled to what it pressed. */
  readonly revealedIn = new Set<Tab>();
  private readonly seen = new Map<Sign, Set<Tab>>(SIGNS.map((sign) => [sign, new Set()]));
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
    const answering = sleep(LATE_INPUT_MS).then(() =>
      Promise.allSettled(this.isStopped ? [] : this.tabs.filter(isAwake).map(({ page }) => page.evaluate('0'))),
    );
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
    const handle: JSHandle<Listener> = await frame.evaluateHandle(listen);
    const remove = (): Promise<void> =>
      handle
        .evaluate((listener) => listener.stop())
        .then(() => handle.dispose())
        .catch(() => {});
    if (this.isStopped) return remove();
    this.removers.push(remove);
    handle
      .evaluate((listener) => listener.revealed)
      .then((isRevealed) => isRevealed && this.revealedIn.add(tab))
      .catch(() => {});
    for (const sign of SIGNS) {
      handle
        .evaluate((listener, name) => listener.heard[name], sign)
        .then((isHeard) => isHeard && this.note(tab, sign))
        .catch(() => {});
    }
    // Input overtakes questions, so these must be waiting in the page before the action runs.
    await handle.evaluate(() => {});
  }
}

export const isAwake = ({ hasDialog, isStuck }: Tab): boolean => !hasDialog && !isStuck;
