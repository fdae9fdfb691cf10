// What a verdict costs a page: its longest task on the main thread, and the work that goes to the GPU.
import type { Page } from 'playwright-core';
import { SHIPPED_PAIRS } from '../../src/cli/bench/pairs.js';
import { mean } from '../../src/cli/bench/race.js';
import { byName } from '../../src/core/features/numbers.js';
import { launchChromium } from '../../src/node/launch-chromium.js';
import type {} from '../../tests/browser/harness.js';
import { serveBuilt } from '../../tests/browser/site.js';
import { countGpuWork } from './gpu-work.js';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds on the clock, and of the thread's own processor time. */
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

const WATCHED_STEPS = 12;

/** The clock also counts the time in which other threads had the core. */
async function longestTasks(page: Page): Promise<Record<string, string>> {
  const watcher = await page.evaluateHandle(async () =>
    kit.watch(await kit.loadCritic(), await kit.shareTab(), { overlay: kit.createOverlay() }),
  );
  await page
    .context()
    .browser()
    ?.startTracing(page, { categories: ['toplevel', '__metadata'] });
  for (let step = 0; step < WATCHED_STEPS; step++) {
    await watcher.evaluate(async (watching) => {
      const action = { type: 'click', ...kit.centreOf(kit.$('#add')), target: 'Add milk' } as const;
      await watching.step(action, () => kit.$('#add').click());
    });
  }
  const trace = await page.context().browser()?.stopTracing();
  const { traceEvents } = JSON.parse(String(trace)) as { traceEvents: TraceEvent[] };
  const mainThreads = traceEvents.filter(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    (event) =>
      event.name.endsWith('RunTask') && mainThreads.some(({ pid, tid }) => pid === event.pid && tid === event.tid),
  );
  if (tasks.length === 0) throw new Error('The trace holds no task of a main thread.');
  const longest = (time: 'dur' | 'tdur'): string =>
    tasks
      .map((task) => (task[time] ?? 0) / 1000)
      .sort((a, b) => b - a)
      .slice(0, 5)
      .map((milliseconds) => milliseconds.toFixed(1))
      .join(', ');
  return { 'Processor time': longest('tdur'), 'On the clock': longest('dur') };
}

async function gpuWork(): Promise<Record<string, object>> {
  const counted = await countGpuWork(SHIPPED_PAIRS);
  const names = ['dispatches', 'shadersCompiled', 'bytesUp', 'bytesDown'] as const;
  return byName(names, (name) => {
    const values = counted.map((work) => work[name]);
    return { least: Math.min(...values), mean: Math.round(mean(values)), most: Math.max(...values) };
  });
}

const site = await serveBuilt('tests/browser/harness.html');
const browser = await launchChromium(['--auto-accept-this-tab-capture', '--window-size=1280,860']);
const page = await browser.newPage({ viewport: null });
await page.goto(site.url);
console.log(`The longest main-thread tasks in ${WATCHED_STEPS} watched steps, in ms`);
console.table(await longestTasks(page));
await browser.close();
await site.close();
console.table(await gpuWork());
