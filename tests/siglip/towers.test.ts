import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as runtime from 'onnxruntime-web';
import { afterAll, expect, test, vi } from 'vitest';
import { cosinesToPyTorch } from '../../lab/siglip/agreement.js';
import { checkpointIn } from '../../lab/siglip/checkpoint.js';
import { openNativeTowers } from '../../lab/siglip/native.js';
import { pairsOf } from '../../lab/siglip/pairs.js';
import { recentFeatures, reusing } from '../../src/model/siglip/reuse.js';
import { openTowersOnDisk } from '../../src/node/siglip/open-towers.js';
import { prepareTowers } from '../../src/node/siglip/pull.js';
import { pointOf, toolbarPictures } from '../support/toolbar.js';
import { NARROW, scratchFolder, writeTinyCheckpoint } from './tiny.js';

const root = await scratchFolder();
vi.stubEnv('VISCRITIC_CACHE', join(root, 'cache'));
await writeTinyCheckpoint(root, NARROW);
const checkpoint = await checkpointIn(root);
const folder = await prepareTowers(checkpoint, { from: root });
runtime.env.wasm.numThreads = 1;
const towers = await openTowersOnDisk(folder, { checkpoint, runtime, backend: 'wasm' });
afterAll(() => towers.close().then(() => rm(root, { recursive: true })));

const [before, after] = await toolbarPictures();
const stepOn = (icon) => ({
  label: 'success',
  before: { name: icon, path: icon, read: async () => before },
  after: { name: icon, path: icon, read: async () => after },
  action: { type: 'click', ...pointOf(icon), target: `the ${icon} icon` },
});
const pairs = await pairsOf(['trash', 'home'].map(stepOn), towers);

test("the quantized towers give PyTorch's features", async () => {
  const cosines = await cosinesToPyTorch(root, ['trash', 'home'].map(stepOn));
  expect(Object.keys(cosines)).toEqual(['patches', 'embeddings', 'differences', 'texts']);
  for (const cosine of Object.values(cosines)) expect(cosine).toBeGreaterThan(0.995);
});

test('training gets from the native runtime, crop by crop, what WASM serves in one run', async () => {
  const native = await openNativeTowers(checkpoint, folder, recentFeatures());
  const served = await towers.encodePictures(pairs.map(({ crop }) => crop));
  for (const [i, { crop }] of pairs.entries()) {
    const [trained] = await native.encodePictures([crop]);
    expect(Math.max(...trained.map((value, at) => Math.abs(value - served[i][at])))).toBeLessThan(1e-4);
  }
  await native.close();
});

test('equal crops and equal words are encoded once', async () => {
  const counted = { ...towers, encodePictures: vi.fn(towers.encodePictures), encodeTexts: vi.fn(towers.encodeTexts) };
  const reused = reusing(counted);
  const [trash, home] = pairs.map(({ crop }) => crop);
  const [first] = await reused.encodePictures([trash]);
  expect((await reused.encodePictures([home, { ...trash, pixels: trash.pixels.slice() }]))[1]).toEqual(first);
  for (const texts of [['save'], ['close', 'Save']]) await reused.encodeTexts(texts);
  expect(counted.encodePictures.mock.calls).toEqual([[[trash]], [[home]]]);
  expect(counted.encodeTexts.mock.calls).toEqual([[['save']], [['close']]]);
});

test('towers that run out of memory say so, and name the small model', async () => {
  const run = vi.spyOn(runtime.InferenceSession.prototype, 'run').mockRejectedValueOnce(123456);
  await expect(towers.encodeTexts(['save'])).rejects.toMatchObject({
    code: 'critic-failed',
    message: expect.stringMatching(/towers failed to run.*memory.*small model/),
  });
  run.mockRestore();
});

test('a text of any length becomes the padded length, and ends as SigLIP expects', () => {
  expect(towers.tokenize('Ab')).toEqual([3, 4, 5, ...Array(13).fill(1)]);
  expect(towers.tokenize('a'.repeat(99))).toEqual([3, ...Array(14).fill(4), 1]);
});

test('the library neither redirects the runtime nor keeps its hook', () => {
  expect(runtime.env.wasm.wasmPaths).toBeUndefined();
  expect(Symbol.for('onnxruntime') in globalThis).toBe(false);
});
