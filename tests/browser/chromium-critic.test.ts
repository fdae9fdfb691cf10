// These run the built worker, so they need `npm run build` first.
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { loadChromiumCritic } from '../../src/node/chromium-critic.js';
import { servePackage } from '../../src/node/chromium/server.js';
import { loadCritic } from '../../src/node/index.js';

function screen(note: string) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="200" font-family="sans-serif" font-size="15">
    <rect width="320" height="200" fill="#fff"/><rect x="20" y="10" width="70" height="32" fill="#2457d6"/>
    <text x="36" y="31" fill="#fff">Save</text><text x="20" y="100">${note}</text></svg>`;
  return sharp(Buffer.from(svg));
}

test('WebGPU in Chromium agrees with WASM in Node, and outlives bad input', async ({ onTestFinished }) => {
  const stages: string[] = [];
  const webgpu = await loadChromiumCritic({ onProgress: ({ stage }) => stages.push(stage) });
  onTestFinished(() => webgpu.close());
  const wasm = await loadCritic({ backend: 'wasm' });
  onTestFinished(() => wasm.close());
  const step = {
    before: await screen('').png().toBuffer(),
    after: { data: await screen('Your changes are saved').ensureAlpha().raw().toBuffer(), width: 320, height: 200 },
    action: { type: 'click', x: 55, y: 26, target: 'Save' } as const,
  };

  expect(stages.at(-1)).toBe('ready');
  await expect(webgpu.score({ ...step, before: step.before.subarray(0, 99) })).rejects.toMatchObject({
    code: 'bad-picture',
  });
  const [onGpu, onCpu] = [await webgpu.score(step), await wasm.score(step)];
  expect(onGpu.regions).not.toEqual([]);
  expect(Math.abs(onGpu.success - onCpu.success)).toBeLessThan(0.02);
  await webgpu.close();
  await expect(webgpu.score(step)).rejects.toMatchObject({ code: 'closed' });
});

test('a missing model is named by its path on disk', async () => {
  await expect(loadChromiumCritic({ model: 'no-such-model' })).rejects.toMatchObject({
    code: 'bad-model',
    message: expect.stringContaining(process.cwd()),
  });
});

test('the server answers only for the files that it lists', async ({ onTestFinished }) => {
  const server = await servePackage('.');
  onTestFinished(() => server.close());
  const status = async (path: string) => (await fetch(server.origin + path)).status;
  expect(await status('/package/workers/critic.worker.js')).toBe(200);
  for (const path of ['/model/package.json', '/package/..%2Fpackage.json', '/package.json']) {
    expect(await status(path)).toBe(404);
  }
});
