import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as runtime from 'onnxruntime-web';
import { afterAll, expect, test, vi } from 'vitest';
import { cosinesToPyTorch } from '../../lab/siglip/agreement.js';
import { checkpointIn } from '../../lab/siglip/checkpoint.js';
import { openNativeTowers } from '../../lab/siglip/native.js';
import { compareFrames } from '../../src/core/features/scene.js';
import { chooseViews } from '../../src/core/features/views.js';
import { towerFeeds } from '../../src/model/siglip/feeds.js';
import { recentFeatures, reusing } from '../../src/model/siglip/reuse.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { openTowersOnDisk } from '../../src/node/siglip/open-towers.js';
import { prepareTowers } from '../../src/node/siglip/pull.js';
import { paint } from '../support/planes.js';
import { NARROW, scratchFolder, writeTinyCheckpoint } from './tiny.js';

const root = await scratchFolder();
vi.stubEnv('VISCRITIC_CACHE', join(root, 'cache'));
await writeTinyCheckpoint(root, NARROW);
const checkpoint = await checkpointIn(root);
const folder = await prepareTowers(checkpoint, { from: root });
runtime.env.wasm.numThreads = 1;
const towers = await openTowersOnDisk(folder, { checkpoint, runtime, backend: 'wasm' });
afterAll(() => towers.close().then(() => rm(root, { recursive: true })));

const screens = [40, 140, 240].map((x) => paint(400, 200, [x, 120, 50, 30, [200, 30, 30]]));
function stepOf(before, after, target, task) {
  const action = { type: 'click', x: 200, y: 30, target };
  const scene = compareFrames(before, after, action);
  return { scene, views: chooseViews(scene), action, task };
}

test("the quantized towers give PyTorch's features on real screenshots", async () => {
  const steps = await readLabelledSteps(['tests/model/steps/steps.jsonl']);
  const cosines = await cosinesToPyTorch(root, [{ ...steps[0], task: 'open the menu' }, steps[1]]);
  expect(Object.keys(cosines)).toEqual(['patches', 'embeddings', 'differences', 'texts']);
  for (const cosine of Object.values(cosines)) expect(cosine).toBeGreaterThan(0.999);
});

test('training gets from the native runtime what WASM serves', async () => {
  const native = await openNativeTowers(checkpoint, folder, recentFeatures());
  const step = stepOf(screens[0], screens[1], 'save', 'rename it');
  const [served, trained] = [await towerFeeds(towers, step), await towerFeeds(native, step)];
  await native.close();
  for (const [name, { data }] of Object.entries(served)) {
    expect(Math.max(...data.map((value, i) => Math.abs(value - trained[name].data[i])))).toBeLessThan(1e-4);
  }
});

test('a run encodes the previous frame, an unchanged place and an unchanged task only once', async () => {
  const counted = { ...towers, encodePictures: vi.fn(towers.encodePictures), encodeTexts: vi.fn(towers.encodeTexts) };
  const reused = reusing(counted);
  await towerFeeds(reused, stepOf(screens[0], screens[1], 'save', 'rename it'));
  const second = stepOf(screens[1], screens[2], 'close', 'rename it');
  const feeds = await towerFeeds(reused, second);

  const isScreen = ({ width, height }) => width > height;
  expect(counted.encodePictures.mock.calls.map(([pictures]) => pictures.filter(isScreen).length)).toEqual([2, 1]);
  expect(counted.encodeTexts.mock.calls).toEqual([[['save', 'rename it']], [['close']]]);
  const fresh = await towerFeeds(towers, second);
  for (const name of ['looks_before', 'looks_after', 'texts']) {
    feeds[name].data.forEach((value, i) => expect(value).toBeCloseTo(fresh[name].data[i], 3));
  }
  const atPoint = ({ data }) => data.slice(2 * towers.width, 4 * towers.width);
  expect(atPoint(feeds.looks_after)).toEqual(atPoint(feeds.looks_before));
});

test('a text of any length becomes the padded length, and ends as SigLIP expects', () => {
  expect(towers.tokenize('Ab')).toEqual([3, 4, 5, ...Array(13).fill(1)]);
  expect(towers.tokenize('a'.repeat(99))).toEqual([3, ...Array(14).fill(4), 1]);
});

test('the library neither redirects the runtime nor keeps its hook', () => {
  expect(runtime.env.wasm.wasmPaths).toBeUndefined();
  expect(Symbol.for('onnxruntime') in globalThis).toBe(false);
});
