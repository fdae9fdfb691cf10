// What a verdict costs a page: its longest task on the main thread, and the work that goes to the GPU.
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { SHIPPED_PAIRS } from '../../src/cli/bench/pairs.js';
import { launchChromium } from '../../src/node/launch-chromium.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import type {} from '../../tests/browser/harness.js';
import { serveBuilt } from '../../tests/browser/site.js';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds on the clock, and of the thread's own processor time. */
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

interface GpuWork {
  dispatches: number;
  bytesUp: number;
  bytesDown: number;
  shadersCompiled: number;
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

/** As text, since it runs in the critic's worker. */
const COUNT_GPU_WORK = `{
  const work = (globalThis.gpuWork = { dispatches: 0, bytesUp: 0, bytesDown: 0, shadersCompiled: 0 });
  const count = (type, method, add) => {
    const original = type.prototype[method];
    type.prototype[method] = function (...args) { add.apply(this, args); return original.apply(this, args); };
  };
  count(GPUComputePassEncoder, 'dispatchWorkgroups', () => work.dispatches++);
  count(GPUDevice, 'createShaderModule', () => work.shadersCompiled++);
  count(GPUQueue, 'writeBuffer', (buffer, offset, data, start, size) => (work.bytesUp += size ?? data.byteLength));
  count(GPUDevice, 'createBuffer', ({ size, mappedAtCreation }) => (work.bytesUp += mappedAtCreation ? size : 0));
  count(GPUBuffer, 'mapAsync', function (mode, offset, size) { work.bytesDown += size ?? this.size; });
}`;

async function gpuWork(page: Page): Promise<Record<string, GpuWork>> {
  await page.evaluate(async () => void (critic = await kit.loadCritic({ backend: 'webgpu', timeoutMs: 300_000 })));
  const [worker] = page.workers();
  await worker.evaluate(COUNT_GPU_WORK);
  const work: Record<string, GpuWork> = {};
  for (const { id, tags, before, after, action } of await readLabelledSteps([SHIPPED_PAIRS])) {
    const files = [before, after].map(({ path }) => new Uint8Array(readFileSync(path ?? '')));
    await page.evaluate(async (step) => void (await critic.score(step)), { before: files[0], after: files[1], action });
    work[`${id} ${tags?.[0]}`] = await worker.evaluate<GpuWork>('({ ...gpuWork })');
    await worker.evaluate('for (const name in gpuWork) gpuWork[name] = 0');
  }
  return work;
}

const site = await serveBuilt('tests/browser/harness.html');
const browser = await launchChromium(['--auto-accept-this-tab-capture', '--window-size=1280,860']);
async function inFreshPage<Result>(measure: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: null });
  await page.goto(site.url);
  return measure(page).finally(() => page.close());
}
console.log(`The longest main-thread tasks in ${WATCHED_STEPS} watched steps, in ms`);
console.table(await inFreshPage(longestTasks));
console.table(await inFreshPage(gpuWork));
await browser.close();
await site.close();
