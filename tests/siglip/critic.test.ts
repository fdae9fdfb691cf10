// These run the built package, so they need `npm run build` first.
import { spawnSync } from 'node:child_process';
import { cp, mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test, vi } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { servePackage } from '../../src/node/chromium/server.js';
import { launchChromium } from '../support/chromium.js';
import { runCli } from '../support/cli.js';
import { scratchFolder, SHALLOW, writeHead, writeTinyCheckpoint } from './tiny.js';

const root = await scratchFolder();
const [checkpoint, head, site] = ['checkpoint', 'head', 'site'].map((name) => join(root, name));
vi.stubEnv('VISCRITIC_CACHE', join(root, 'cache'));
await writeTinyCheckpoint(checkpoint, SHALLOW);
await writeHead(head, checkpoint);
const pulled = await runCli(['pull', head, '--from', checkpoint, '--out', site]);
// From here on the folder has to stand alone.
await rm(join(root, 'cache'), { recursive: true, force: true });
afterAll(() => rm(root, { recursive: true }));

test('the worker on WebGPU agrees with WASM in Node, keeps the towers, and runs no foreign script', async ({
  onTestFinished,
}) => {
  expect(pulled).toMatchObject({ code: 0, stdout: expect.stringContaining(`--model ${site}`) });
  const screen = (inside) =>
    sharp(Buffer.from(`<svg width="200" height="120">${inside}</svg>`))
      .png()
      .toBuffer();
  const [before, after] = [await screen(''), await screen('<circle cx="60" cy="40" r="9" fill="#c22"/>')];
  const action = { type: 'click', x: 60, y: 40, target: 'red dot' } as const;
  const wasm = await loadCritic({ model: site });
  onTestFinished(() => wasm.close());
  const onCpu = await wasm.score({ before, after, action });

  const server = await servePackage(site);
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const fetched: string[] = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  await page.exposeFunction('reportProgress', () => undefined);
  await page.goto(server.origin);
  const remote = await page.evaluateHandle('import("/package/src/browser/remote.js")');
  const load = (model) =>
    remote.evaluate((it, url) => it.load({ model: url, backend: 'webgpu', timeoutMs: 170_000 }), model);

  expect(await load('/model/')).toEqual({ value: 'webgpu' });
  const step = { before: { base64: before.toString('base64') }, after: { base64: after.toString('base64') }, action };
  const { value: onGpu } = await remote.evaluate((it, sent) => it.score(sent), step);
  // `success` alone could agree by being near 0 or 1, and M follows the towers closely.
  expect(Math.abs(onGpu.success - onCpu.success)).toBeLessThan(0.02);
  expect(Math.max(...onGpu.attention.magnitude)).toBeCloseTo(Math.max(...onCpu.attention.magnitude), 2);

  await load('/model/');
  expect(fetched.filter((url) => url.endsWith('.onnx_data'))).toHaveLength(2);
  expect(fetched.filter((url) => !url.startsWith(server.origin) && !url.startsWith('data:'))).toEqual([]);

  await page.context().route('**/elsewhere/*', (route) =>
    route.fulfill({
      path: join(site, route.request().url().split('/').at(-1)),
      headers: { 'access-control-allow-origin': '*' },
    }),
  );
  const elsewhere = `${server.origin.replace('127.0.0.1', 'localhost')}/elsewhere/`;
  expect(await load(elsewhere)).toMatchObject({
    code: 'bad-model',
    message: expect.stringContaining('transformersUrl'),
  });
  expect(await load('siglip')).toMatchObject({ message: expect.stringContaining('viscritic pull siglip --out') });
});

test('without the library, SigLIP says what to install and the small critic works', async () => {
  const app = join(root, 'app');
  await mkdir(join(app, 'node_modules/@huggingface'), { recursive: true });
  for (const name of ['dist', 'package.json']) await cp(name, join(app, name), { recursive: true });
  const others = (await readdir('node_modules')).filter((each) => each !== '@huggingface');
  for (const name of [...others, '@huggingface/tokenizers']) {
    await symlink(resolve('node_modules', name), join(app, 'node_modules', name));
  }
  const script = `
    const { loadCritic } = await import('viscritic');
    await loadCritic({ model: ${JSON.stringify(site)} }).catch((error) => console.log(error.code, error.message));
    console.log((await loadCritic()).backend);`;
  const node = (...args) =>
    spawnSync(process.execPath, args, { cwd: app, encoding: 'utf8', env: { ...process.env, NODE_PATH: '' } });
  expect(node('--input-type=module', '-e', script).stdout).toMatch(/^no-backend .*npm install @huggingface.*\nwasm\n$/);
  expect(node('dist/src/cli/main.js', 'pull', head, '--from', checkpoint)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm install @huggingface/transformers'),
  });
});
