// These run the built worker, so they need `npm run build` first.
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { loadChromiumCritic } from '../../src/node/chromium-critic.js';
import { servePackage } from '../../src/node/chromium/server.js';

// Compiling shaders in software is slow, and this model has the fewest.
test('the critic in Chromium reports its progress, scores, names bad input, and closes', async ({ onTestFinished }) => {
  const stages: string[] = [];
  const webgpu = await loadChromiumCritic({
    model: 'tests/release/formats/1/model',

    onProgress: ({ stage }) => stages.push(stage),
  });
  onTestFinished(() => webgpu.close());
  const whole = await readFile('tests/model/steps/1-before.webp');
  const cut = whole.subarray(0, 99);

  expect(stages.at(-1)).toBe('ready');
  expect((await webgpu.score({ before: whole, after: whole, action: 'go back' })).regions).toEqual([]);
  await expect(webgpu.score({ before: cut, after: whole, action: 'go back' })).rejects.toThrow(/^The before picture/);
  await expect(webgpu.score({ before: whole, after: cut, action: 'go back' })).rejects.toThrow(/^The after picture/);
  await webgpu.close();
  await expect(webgpu.score({ before: whole, after: whole, action: 'go back' })).rejects.toMatchObject({
    code: 'closed',
  });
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
