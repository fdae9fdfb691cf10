import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { useTab } from './harness.js';

const tab = useTab();
const runtimes = () => tab.requests.filter((url) => url.endsWith('.wasm'));
const criticWorker = () => tab.page.workers().findLast((worker) => worker.url().includes('critic.worker'))!;
const load = (options = {}) =>
  tab.page.evaluate(async (options) => void (globalThis.critic = await kit.loadCritic(options)), options);
const score = () => tab.page.evaluate(() => kit.ending(critic.score(kit.step())));

describe('loading', () => {
  test('auto takes WASM on a software adapter, fetches one runtime, and reports progress', async () => {
    const { backend, isSoftware, progress } = await tab.page.evaluate(async () => {
      const progress: { stage: string; loaded: number; total: number }[] = [];
      const { backend } = await kit.loadCritic({ onProgress: (report) => progress.push(report) });
      return { backend, progress, isSoftware: (await navigator.gpu.requestAdapter())!.info.isFallbackAdapter };
    });
    expect(backend).toBe(isSoftware ? 'wasm' : 'webgpu');
    expect(runtimes().map((url) => url.includes('asyncify'))).toEqual([!isSoftware]);
    expect([...new Set(progress.map(({ stage }) => stage))]).toEqual(['download', 'compile', 'ready']);
    expect(progress.at(-1)!.loaded).toBe(progress.at(-1)!.total);
  });

  test('a second visit fetches only the manifest, and a damaged copy is fetched again', async () => {
    const large = () => tab.requests.splice(0).filter((url) => /\.(wasm|onnx|bin)$|tokenizer/.test(url));
    await load({ backend: 'wasm' });
    expect(large().length).toBeGreaterThan(5);
    await tab.page.reload();
    await load({ backend: 'wasm' });
    expect(large()).toEqual([]);
    await tab.page.evaluate(async () =>
      (await caches.open('viscritic-models')).put('/viscritic-models/judge.onnx', new Response('damaged')),
    );
    await load({ backend: 'wasm' });
    expect(large()).toEqual([expect.stringContaining('judge')]);
    expect(await score()).toBe('verdict');
  });

  test('a browser that forbids storage still gives verdicts', async () => {
    await tab.page.route('**/critic.worker*', async (route) => {
      const response = await route.fetch();
      const refusal = `caches.open = () => Promise.reject(new DOMException('No', 'SecurityError'));`;
      await route.fulfill({ response, body: refusal + (await response.text()) });
    });
    await load();
    expect(await score()).toBe('verdict');
  });

  test('a device without SIMD is told so, before anything large is fetched', async () => {
    await tab.page.route('**/critic.worker*', async (route) => {
      const response = await route.fetch();
      const refusal = `WebAssembly.Module = function () { throw new WebAssembly.CompileError('invalid opcode 0xfd'); };`;
      await route.fulfill({ response, body: refusal + (await response.text()) });
    });
    expect(await tab.page.evaluate(() => kit.ending(kit.loadCritic()))).toMatch(/^CriticError no-backend: .*SIMD/);
    expect(runtimes()).toEqual([]);
  });

  test('an explicit webgpu never falls back', async () => {
    await tab.page.route('**/critic.worker*', async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: `navigator.gpu.requestAdapter = async () => null;${await response.text()}`,
      });
    });
    const ending = await tab.page.evaluate(() => kit.ending(kit.loadCritic({ backend: 'webgpu' })));
    expect(ending).toMatch(/^CriticError no-backend: .*WebGPU/);
    expect(runtimes()).toEqual([]);
    await expect.poll(() => tab.page.workers(), { timeout: 30_000 }).toEqual([]);
  });

  test('a missing or cut model is refused, and a whole folder loads', async () => {
    await tab.page.route(/\/(whole|cut)\/[\w.-]+$/, async (route) => {
      const [folder, file] = route.request().url().split('/').slice(-2);
      const body = await readFile(`public/models/${file}`);
      const isCut = folder === 'cut' && file.endsWith('.onnx');
      await route.fulfill({ body: isCut ? body.subarray(0, body.length >> 1) : body });
    });
    const ending = (model: string) => tab.page.evaluate((model) => kit.ending(kit.loadCritic({ model })), model);
    expect(await ending('nowhere')).toMatch(/^CriticError bad-model: .*nowhere\/manifest\.json/);
    expect(await ending('cut')).toMatch(/^CriticError bad-model/);
    await load({ model: 'whole' });
    expect(await score()).toBe('verdict');
  });

  test('an abort, or a worker script that does not arrive, ends the load', async () => {
    const aborted = await tab.page.evaluate(() => {
      const controller = new AbortController();
      const loading = kit.loadCritic({ signal: controller.signal });
      controller.abort();
      return kit.ending(loading);
    });
    expect(aborted).toMatch(/^CriticError aborted/);
    await tab.page.route('**/critic.worker*', (route) => route.fulfill({ status: 404 }));
    expect(await tab.page.evaluate(() => kit.ending(kit.loadCritic()))).toMatch(/^CriticError critic-failed/);
  });
});

describe('input', () => {
  test('every form of picture gives the same verdict, and is left as it was', async () => {
    await load();
    const { verdicts, intact, resized } = await tab.page.evaluate(async () => {
      const { before, after, action } = kit.step();
      const blob = await kit.fileOf(after);
      const buffer = await blob.arrayBuffer();
      const bytes = new Uint8Array(buffer.slice(0));
      const raw = kit.pixelsOf(after);
      const bitmap = await createImageBitmap(after);
      const video = new VideoFrame(after, { timestamp: 0 });
      const verdicts = [];
      for (const picture of [after, blob, buffer, bytes, raw, bitmap, video]) {
        verdicts.push(await critic.score({ before, after: picture, action }));
      }
      const intact = [buffer.byteLength, bytes.length, raw.data.length, bitmap.width, video.codedWidth].map(Boolean);
      video.close();
      const jpeg = await kit.fileOf(kit.screen(100, 400, 300), 'image/jpeg');
      return { verdicts, intact, resized: await kit.ending(critic.score({ before, after: jpeg, action })) };
    });
    expect(verdicts[0].regions).not.toEqual([]);
    for (const verdict of verdicts) expect(verdict).toEqual(verdicts[0]);
    expect(intact).not.toContain(false);
    expect(resized).toBe('verdict');
  });

  test('grey, paletted, 16-bit and transparent files give one verdict, and any size is ordinary', async () => {
    const svg = (paper) =>
      sharp(Buffer.from(`<svg width="320" height="240">${paper}<rect x="20" y="10" width="70" height="32"/></svg>`));
    const opaque = () => svg('<rect width="320" height="240" fill="#fff"/>').removeAlpha();
    const files = [
      opaque().png(),
      opaque().toColourspace('b-w').png(),
      opaque().png({ palette: true, effort: 1 }),
      opaque().toColourspace('rgb16').png(),
      svg('').png(),
      opaque().resize(1, 1).png(),
      opaque().resize(40, 4000, { fit: 'fill' }).png(),
    ];
    await load();
    const verdicts = await tab.page.evaluate(
      (files) => Promise.all(files.map((bytes) => critic.score({ ...kit.step(), after: new Uint8Array(bytes) }))),
      await Promise.all(files.map(async (file) => [...(await file.toBuffer())])),
    );
    for (const verdict of verdicts.slice(1, 5)) expect(verdict).toEqual(verdicts[0]);
    for (const { regions } of verdicts) expect(regions).not.toEqual([]);
  });

  test('bad input names its cause, and the same worker goes on', async () => {
    await load();
    const worker = criticWorker();
    const endings = await tab.page.evaluate(async () => {
      const png = await kit.fileOf(kit.screen());
      const huge = await png.arrayBuffer();
      for (const offset of [16, 20]) new DataView(huge).setUint32(offset, 30_000);
      const closed = await createImageBitmap(png);
      closed.close();
      const transferred = new ArrayBuffer(8);
      structuredClone(transferred, { transfer: [transferred] });
      const changes = {
        transferred: { after: transferred },
        missing: { before: undefined },
        empty: { after: new Blob([]) },
        cut: { after: png.slice(0, png.size >> 1) },
        text: { after: new Blob(['not a picture at all, only some words']) },
        path: { after: 'after.png' },
        short: { before: { data: new Uint8Array(7), width: 2, height: 2 } },
        closed: { before: closed },
        huge: { after: huge },
        action: { action: '' },
      };
      const endings: Record<string, string> = {};
      for (const [name, change] of Object.entries(changes)) {
        endings[name] = await kit.ending(critic.score({ ...kit.step(), ...change } as never));
      }
      return endings;
    });
    expect(endings).toEqual({
      transferred: expect.stringMatching(/^CriticError bad-picture: The after picture is empty/),
      missing: expect.stringMatching(/^CriticError bad-picture: The before picture is missing/),
      empty: expect.stringMatching(/^CriticError bad-picture: The after picture is empty/),
      cut: expect.stringMatching(/^CriticError bad-picture: The after picture .*cut/),
      text: expect.stringMatching(/^CriticError bad-picture: The after picture is not a PNG/),
      path: expect.stringMatching(/^CriticError bad-picture: The after picture must be/),
      short: expect.stringMatching(/^CriticError bad-picture: The before picture has 7 bytes/),
      closed: expect.stringMatching(/^CriticError bad-picture: The before picture cannot be read/),
      huge: expect.stringMatching(/^CriticError too-large: The after picture is 30000 by 30000/),
      action: expect.stringMatching(/^CriticError bad-action/),
    });
    expect(await score()).toBe('verdict');
    expect(criticWorker()).toBe(worker);
  });
});

describe('faults', () => {
  test('100 calls at once on two critics each get their own answer, though they share one canvas', async () => {
    const { alone, together } = await tab.page.evaluate(async () => {
      const critics = await Promise.all([kit.loadCritic(), kit.loadCritic()]);
      const steps = [60, 120, 180].map((noteY) => kit.step(noteY));
      const alone = [];
      for (const step of steps) alone.push(JSON.stringify(await critics[0].score(step)));
      const after = kit.screen();
      const calls = Array.from({ length: 100 }, (_, call) => {
        after.getContext('2d')!.drawImage(steps[call % 3].after, 0, 0);
        return critics[call % 2].score({ ...steps[0], after });
      });
      return { alone, together: (await Promise.all(calls)).map((verdict) => JSON.stringify(verdict)) };
    });
    expect(together.map((verdict) => alone.indexOf(verdict))).toEqual(together.map((_, call) => call % 3));
  });

  test('an abort ends its own calls, and close ends all', async () => {
    await load();
    const endings = await tab.page.evaluate(async () => {
      const call = (signal?: AbortSignal) => kit.ending(critic.score(kit.step(), { signal }));
      const controller = new AbortController();
      const aborted = [call(controller.signal), call(controller.signal), call()];
      controller.abort();
      await Promise.all(aborted);
      const closed = [call(), call()];
      await critic.close();
      return Promise.all([...aborted, ...closed, call()]);
    });
    const [aborted, closed] = ['CriticError aborted', 'CriticError closed'];
    expect(endings.map((text) => text.split(':')[0])).toEqual([aborted, aborted, 'verdict', closed, closed, closed]);
    await expect.poll(() => tab.page.workers(), { timeout: 30_000 }).toEqual([]);
  });

  // Each fault takes the place of the worker's picture decoder, so it strikes in the middle of a call.
  test.each([
    ['throws', 'setTimeout(() => { throw new Error("boom"); }); return new Promise(() => {})', /critic-failed: .*boom/],
    ['dies in silence', 'self.close(); return new Promise(() => {})', /timeout/],
    ['hangs', 'for (;;);', /timeout/],
  ])('a worker that %s fails its call and is replaced', async (_name, fault, expected) => {
    await load({ timeoutMs: 6000 });
    await criticWorker().evaluate(`void (self.createImageBitmap = () => { ${fault} })`);
    const endings = await tab.page.evaluate(async () => {
      const step = { ...kit.step(), after: await kit.fileOf(kit.screen(100)) };
      return Promise.all([kit.ending(critic.score(step)), kit.ending(critic.score(step))]);
    });
    expect(endings).toEqual([expect.stringMatching(expected), 'verdict']);
  });

  test('a lost GPU device fails its call, and the next runs on WebGPU again', async () => {
    // Software takes long over each shader, and this model has the fewest.
    await tab.page.route(/\/small\/[\w.]+$/, (route) =>
      route.fulfill({ path: `tests/release/formats/1/model/${route.request().url().split('/').at(-1)}` }),
    );
    await load({ model: 'small', backend: 'webgpu', timeoutMs: 150_000 });
    await criticWorker().evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function (descriptor) {
        this.destroy();
        return createCommandEncoder.call(this, descriptor);
      };
    });
    expect(await score()).toMatch(/^CriticError critic-failed/);
    expect(await score()).toBe('verdict');
    expect(await tab.page.evaluate(() => critic.backend)).toBe('webgpu');
    expect(runtimes().filter((url) => !url.includes('asyncify'))).toEqual([]);
  });
});
