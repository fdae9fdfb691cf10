import type { Browser, Page } from 'playwright-core';
import { messageOf } from '../../src/core/errors.js';
import type { Action, Outcome } from '../../src/core/types.js';
import type { LiveCase } from './case.js';
import { serveCases } from './site.js';

/** A step that is ready to run on its page, whether that is a case's or a real app's. */
export interface StagedStep extends Pick<LiveCase, 'id' | 'kind' | 'action' | 'task' | 'says'> {
  language?: string;
  perform(): Promise<unknown>;
  /** The outcomes that count as right; undefined where there is doubt. */
  label(): Promise<Outcome[] | undefined>;
}

async function perform(
  page: Page,
  { type, x = 0, y = 0, text = '', key, direction }: Action,
  file?: string,
): Promise<unknown> {
  if (type === 'wait') return undefined;
  if (type === 'select') return page.locator('#at').selectOption({ label: text }, { timeout: 2000 });
  if (type === 'key') return page.locator('#at').press(key!, { timeout: 2000 });
  await page.mouse.move(x, y);
  if (type === 'hover') return undefined;
  if (type === 'scroll') return page.mouse.wheel(0, direction === 'up' ? -400 : 400);
  if (type === 'drag') {
    const to = (await page.locator('#to').boundingBox())!;
    await page.mouse.down();
    await page.mouse.move(to.x + to.width / 2, to.y + to.height / 2, { steps: 8 });
    return page.mouse.up();
  }
  const chooser = file ? page.waitForEvent('filechooser', { timeout: 5000 }) : undefined;
  await page.mouse.click(x, y);
  await (await chooser)?.setFiles({ name: file!, mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4') });
  if (type !== 'type') return undefined;
  await page.keyboard.type(text);
  return key && page.keyboard.press(key);
}

async function stage(page: Page, url: string, liveCase: LiveCase): Promise<StagedStep> {
  await page.mouse.move(0, 0);
  await page.goto(url);
  const box = (await page.locator('#at').boundingBox({ timeout: 5000 }))!;
  const point = { x: Math.round(box.x + Math.min(box.width / 2, 100)), y: Math.round(box.y + box.height / 2) };
  const action = liveCase.action.type === 'wait' ? liveCase.action : { ...liveCase.action, ...point };
  return {
    ...liveCase,
    action,
    perform: () => perform(page, action, liveCase.file),
    label: async () => liveCase.expect,
  };
}

/** Opens each case in turn and hands it to `run`. Gives the ids of those that threw. */
export async function stageCases(
  browser: Browser,
  cases: LiveCase[],
  jobs: number,
  run: (page: Page, step: StagedStep, liveCase: LiveCase) => Promise<void>,
): Promise<string[]> {
  const site = await serveCases();
  const [queue, broken] = [[...cases], [] as string[]];
  const work = async (): Promise<void> => {
    while (queue.length > 0) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
      const page = await context.newPage();
      // Turns interception on well before any click.
      page.on('filechooser', () => {});
      // A page serves several cases, since a new one costs a process.
      for (let used = 0; used < 25 && queue.length > 0; used++) {
        const liveCase = queue.shift()!;
        try {
          await run(page, await stage(page, site.add(liveCase.html), liveCase), liveCase);
          for (const tab of context.pages()) if (tab !== page) await tab.close();
        } catch (error) {
          console.warn(`${liveCase.id}: ${messageOf(error).split('\n')[0]}`);
          broken.push(liveCase.id);
          break;
        }
      }
      await context.close();
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  site.close();
  return broken;
}
