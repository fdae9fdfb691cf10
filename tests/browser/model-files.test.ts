import { afterEach, expect, test, vi } from 'vitest';
import { modelFiles } from '../../src/browser/model-files.js';

afterEach(() => vi.unstubAllGlobals());

test("a model's folder is found from a worker, which has no document, and from a page's base", () => {
  vi.stubGlobal('location', { href: 'https://shop.example/app/agent.js' });
  expect(modelFiles('mine')['critic.onnx']).toBe('https://shop.example/app/mine/critic.onnx');
  vi.stubGlobal('document', { baseURI: 'https://shop.example/base/' });
  expect(modelFiles('mine?v=2')['critic.onnx']).toBe('https://shop.example/base/mine/critic.onnx?v=2');
});
