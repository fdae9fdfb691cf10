// These run the built package, so they need `npm run build` first.
import { spawnSync } from 'node:child_process';
import { cp, mkdir, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { servePackage } from '../../src/node/chromium/server.js';
import { launchChromium } from '../support/chromium.js';
import { runCli } from '../support/cli.js';
import { pointOf, toolbarPictures } from '../support/toolbar.js';
import { RELEASED, scratchFolder, SHALLOW, writeHead, writeTinyCheckpoint } from './tiny.js';

const root = await scratchFolder();
const [checkpoint, head, site] = ['checkpoint', 'head', 'site'].map((name) => join(root, name));
vi.stubEnv('VISCRITIC_CACHE', join(root, 'cache'));
await writeTinyCheckpoint(checkpoint, SHALLOW);
await writeHead(head, checkpoint);
const pulled = await runCli(['pull', head, '--from', checkpoint, '--out', site]);
// From here on the folder has to stand alone.
await rm(join(root, 'cache'), { recursive: true, force: true });
const wasm = await loadCritic({ model: site });
afterAll(() => wasm.close().then(() => rm(root, { recursive: true })));

const [before, after] = await toolbarPictures();
const action = { type: 'click', ...pointOf('heart'), target: 'the trash icon' } as const;
const sourcesOf = ({ evidence }) => evidence.map(({ source }) => source);

test("the towers run where no text explains the target, and elsewhere the verdict is the small critic's", async () => {
  expect(sourcesOf(await wasm.score({ before, after, action }))).toContain('siglip');
  const small = await loadCritic();
  for (const other of ['click the trash icon', 'click Publish everything at (480, 295)']) {
    expect(await wasm.score({ before, after, action: other })).toEqual(
      await small.score({ before, after, action: other }),
    );
  }
  await small.close();
});

test('a calibration keeps the small critic that it was fitted to', async () => {
  const [steps, out] = [join(root, 'steps.jsonl'), join(root, 'calibrated')];
  await writeFile(join(root, 'before.png'), before);
  await writeFile(join(root, 'after.png'), after);
  const line = (shown, label) => JSON.stringify({ before: 'before.png', after: shown, action: 'click Save', label });
  await writeFile(steps, `${line('after.png', 'success')}\n${line('before.png', 'no-op')}\n`.repeat(5));
  expect(await runCli(['calibrate', steps, '--model', site, '--out', out])).toMatchObject({ code: 0 });
  expect(await readdir(out)).toEqual(
    expect.arrayContaining(['small-critic.onnx', 'small-tokenizer.json', 'tokenizer.json']),
  );
  const calibrated = await loadCritic({ model: out });
  expect(sourcesOf(await calibrated.score({ before, after, action }))).toContain('siglip');
  await calibrated.close();
});

test("the release's pulled folder scores as it did", async () => {
  const released = join(root, 'released');
  await cp(site, released, { recursive: true });
  await writeHead(released, checkpoint, RELEASED);
  const critic = await loadCritic({ model: released });
  const frames = { before: `${RELEASED}/../frames/before.png`, after: `${RELEASED}/../frames/after.png` };
  const { success, attention } = await critic.score({ ...frames, action: 'click Save at (60, 40)', task: 'save it' });
  await critic.close();
  // What 77cf857 gives on these tiny towers.
  expect([success, Math.max(...attention.magnitude)]).toEqual([expect.closeTo(0.9808, 3), expect.closeTo(3.075, 2)]);
});

test('the worker on WebGPU agrees with WASM in Node, keeps the towers, and runs no foreign script', async ({
  onTestFinished,
}) => {
  expect(pulled).toMatchObject({ code: 0, stdout: expect.stringContaining(`--model ${site}`) });
  const onCpu = await wasm.score({ before, after, action });

  const server = await servePackage(site);
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const fetched: string[] = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  let onCompile;
  await page.exposeFunction('reportProgress', ({ stage }) => stage === 'compile' && onCompile?.());
  await page.goto(server.origin);
  const remote = await page.evaluateHandle('import("/package/src/browser/remote.js")');
  const load = (model) =>
    remote.evaluate((it, options) => it.load(options), { model, backend: 'webgpu', timeoutMs: 170_000 });

  expect(await load('/model/')).toEqual({ value: 'webgpu' });
  const step = { before: { base64: before.toString('base64') }, after: { base64: after.toString('base64') }, action };
  const { value: onGpu } = await remote.evaluate((it, sent) => it.score(sent), step);
  expect(Math.abs(onGpu.success - onCpu.success)).toBeLessThan(0.02);
  expect(sourcesOf(onGpu)).toContain('siglip');

  // Compiling the shaders again would take long, so this load is left once it has the towers.
  await new Promise((resolve) => {
    onCompile = resolve;
    load('/model/').then(resolve, resolve);
  });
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
  expect(node('--input-type=module', '-e', script).stdout).toMatch(
    /^no-backend .*npm install @huggingface.*\nThe small model.*\nwasm\n$/,
  );
  expect(node('dist/src/cli/main.js', 'pull', head, '--from', checkpoint)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm install @huggingface/transformers'),
  });
});
