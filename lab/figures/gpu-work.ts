import { readFileSync } from 'node:fs';
import type { Verdict } from '../../src/core/types.js';
import { launchChromium } from '../../src/node/launch-chromium.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import type {} from '../../tests/browser/harness.js';
import { serveBuilt } from '../../tests/browser/site.js';

export interface GpuWork {
  dispatches: number;
  bytesUp: number;
  bytesDown: number;
  shadersCompiled: number;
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

/** Scores the steps on WebGPU in a page, and counts what each one asks of the GPU. */
export async function countGpuWork(file: string): Promise<(GpuWork & { verdict: Verdict })[]> {
  const [site, browser] = await Promise.all([serveBuilt('tests/browser/harness.html'), launchChromium()]);
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate(async () => void (critic = await kit.loadCritic({ backend: 'webgpu', timeoutMs: 300_000 })));
    const [worker] = page.workers();
    await worker.evaluate(COUNT_GPU_WORK);
    const counted = [];
    for (const step of await readLabelledSteps([file])) {
      const [before, after] = [step.before, step.after].map(({ path }) => new Uint8Array(readFileSync(path ?? '')));
      const sent = { before, after, action: step.action, task: step.task };
      const verdict = await page.evaluate((given) => critic.score(given), sent);
      counted.push({ ...(await worker.evaluate<GpuWork>('({ ...gpuWork })')), verdict });
      await worker.evaluate('for (const name in gpuWork) gpuWork[name] = 0');
    }
    return counted;
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
