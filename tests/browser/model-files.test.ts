import { afterEach, expect, test, vi } from 'vitest';
import { manifestUrl, shippedFiles } from '../../src/browser/model-files.js';
import { besideManifest } from '../../src/browser/worker/download.js';
import { modelFiles } from '../../src/node/model-files.js';

afterEach(() => vi.unstubAllGlobals());

test("a model's folder is found from a worker, which has no document, and from a page's base", () => {
  vi.stubGlobal('location', { href: 'https://shop.example/app/agent.js' });
  expect(besideManifest(manifestUrl('mine'), 'critic.onnx')).toBe('https://shop.example/app/mine/critic.onnx');
  vi.stubGlobal('document', { baseURI: 'https://shop.example/base/' });
  expect(besideManifest(manifestUrl('mine?v=2'), 'critic.onnx')).toBe('https://shop.example/base/mine/critic.onnx?v=2');
});

test('bundlers are shown every file of the shipped folder', async () => {
  expect(Object.keys(shippedFiles()).sort()).toEqual([...(await modelFiles('public/models')).keys()].sort());
});
