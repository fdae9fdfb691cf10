import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, JSHandle, Page } from 'playwright-core';
import { createHarness, type Harness, type Move } from './harness.js';
import { urlOf } from './miniwob.js';
import { planOf } from './plans.js';
import { SPINNER_MS, type Fault, type FaultKind, type Task } from './protocol.js';

/** One task's page, and the true record of what has happened in its episode. */
export class World {
  /** The moves that really took effect, in order. */
  done: Move[] = [];
  /** What really went wrong with the last move. Only the oracle may read it. */
  truth: FaultKind | undefined;
  private seed = '';

  private constructor(
    readonly page: Page,
    private readonly harness: JSHandle<Harness>,
  ) {}

  static async open(context: BrowserContext, task: Task): Promise<World> {
    const page = await context.newPage();
    await page.goto(urlOf(task));
    // tsx makes the text of a function call the helper `__name`.
    const source = `(() => { const __name = (named) => named; return (${createHarness})('${task}', ${planOf}, ${SPINNER_MS}); })()`;
    return new World(page, await page.evaluateHandle<Harness>(source));
  }

  /** Gives the number of steps in the plan. */
  start(seed: string, done: Move[] = []): Promise<number> {
    this.seed = seed;
    this.done = [...done];
    return this.harness.evaluate((harness, given) => harness.start(given.seed, given.done), { seed, done });
  }

  /** Returns to the state after the first `count` moves, unless the episode is over. */
  async rewind(count: number): Promise<boolean> {
    if ((await this.status()).isDone) return false;
    await this.start(this.seed, this.done.slice(0, count));
    return true;
  }

  aim(step: number, slip: boolean): Promise<Move | undefined> {
    return this.harness.evaluate((harness, given) => harness.aim(given.step, given.slip), { step, slip });
  }

  /** With the real mouse and keyboard. A wrong target is already in the move's point. */
  async perform(move: Move, fault?: Fault): Promise<void> {
    const { page, harness } = this;
    const { isDone, isLoading } = await this.status();
    if (isDone) return;
    const pageFault = fault?.kind === 'wrong-target' || isLoading ? undefined : fault;
    this.truth = isLoading ? 'no-op' : fault?.kind;
    if (!isLoading && (!pageFault || pageFault.kind === 'timeout')) this.done.push(move);

    if (pageFault)
      await harness.evaluate((inPage, given) => inPage.arm(given.pageFault, given.move), { pageFault, move });
    if (move.type === 'select') await harness.evaluate((inPage, given) => inPage.choose(given), move);
    else await page.mouse.click(move.x, move.y);
    if (move.type === 'type') await page.keyboard.insertText(move.text ?? '');
    if (pageFault) await harness.evaluate((inPage) => inPage.disarm());
  }

  snapshot(): Promise<string> {
    return this.harness.evaluate((harness) => harness.snapshot());
  }

  status(): Promise<ReturnType<Harness['status']>> {
    return this.harness.evaluate((harness) => harness.status());
  }

  async finishLoading(): Promise<void> {
    while ((await this.status()).isLoading) await sleep(250);
  }
}
