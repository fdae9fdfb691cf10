import type { Page } from 'playwright-core';
import type { Frame } from '../../core/types.js';
import type { Glimpse } from '../../core/watch/platform.js';
import { MEMORY_MODULE } from '../../witness/probe.generated.js';
import { PageCamera } from './camera.js';
import { devToolsOf } from './devtools.js';
import { worldsOf, type Remote } from './worlds.js';

const IDLE_MS = 60_000;
const FIRST_LOOK_MS = 50;
/** Uneven, so that nothing which turns or blinks looks the same each time. */
const PAUSES_MS = [170, 290, 230, 310];
const KEPT = PAUSES_MS.length + 1;
const MOST_LOOKS = 12;

const lookouts = new WeakMap<Page, Lookout>();

/**
 * Looks at each new document while the agent thinks, so that the first step on it need not wait to learn whether it
 * moves by itself. It rests a minute after the last step, and none of its timers keeps the process alive.
 */
export class Lookout {
  glimpses: Glimpse<Frame>[] = [];
  private isOnDuty = false;
  private isDocumentNew = true;
  private rest: NodeJS.Timeout | undefined;
  private endRound: (() => void) | undefined;

  static of(page: Page): Lookout {
    if (!lookouts.has(page)) lookouts.set(page, new Lookout(page));
    return lookouts.get(page)!;
  }

  private constructor(private readonly page: Page) {
    void devToolsOf(page).then((session) =>
      session?.on('Page.frameNavigated', ({ frame }) => {
        if (frame.parentId) return;
        this.isDocumentNew = true;
        if (this.isOnDuty) this.startRound();
      }),
    );
  }

  resume(): void {
    clearTimeout(this.rest);
    this.rest = setTimeout(() => this.stop(), IDLE_MS).unref();
    if (this.isOnDuty) return;
    this.isOnDuty = true;
    this.glimpses = [];
    if (this.isDocumentNew) this.startRound();
  }

  /** A step begins, which takes the glimpses and does its own looking. */
  pause(): void {
    this.isOnDuty = this.isDocumentNew = false;
    this.endRound?.();
  }

  stop(): void {
    clearTimeout(this.rest);
    this.isOnDuty = false;
    this.endRound?.();
    this.glimpses = [];
  }

  private startRound(): void {
    this.endRound?.();
    this.glimpses = [];
    const camera = new PageCamera(this.page);
    let noting: Promise<Remote | undefined> | undefined;
    let isOver = false;

    const look = async (looks: number): Promise<void> => {
      const notes = await (noting ??= this.noteMotion());
      // A tab in the background is not drawn.
      if (!notes || isOver || (await notes.call('isHidden'))) return;
      const picture = await camera.grab();
      if (isOver) return;
      this.glimpses = [...this.glimpses, { picture, at: performance.now() }].slice(-KEPT);
      const isStill = this.glimpses.length === KEPT && this.glimpses.every((seen) => seen.picture === picture);
      if (!isStill && looks + 1 < MOST_LOOKS) timer = lookIn(PAUSES_MS[looks % PAUSES_MS.length], looks + 1);
    };
    // Whatever goes wrong, the next step observes the page itself.
    const lookIn = (ms: number, looks: number): NodeJS.Timeout =>
      setTimeout(() => look(looks).catch(() => {}), ms).unref();
    let timer = lookIn(FIRST_LOOK_MS, 0);

    this.endRound = () => {
      [isOver, this.endRound] = [true, undefined];
      clearTimeout(timer);
      void camera.close();
      noting?.then((notes) => notes?.call('stop').finally(() => notes.release())).catch(() => {});
    };
  }

  /** Only where it can be done apart from the page's scripts. */
  private async noteMotion(): Promise<Remote | undefined> {
    if (!(await devToolsOf(this.page))) return undefined;
    return (await worldsOf(this.page.mainFrame())).apart(`${MEMORY_MODULE}.noteIdleMotion(${IDLE_MS})`);
  }
}
