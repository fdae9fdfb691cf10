// Runs the built worker, so it needs `npm run build` first.
import { expect, test } from 'vitest';
import { largestGap, scoreOnEveryBackend } from '../../lab/figures/backends.js';

test('PyTorch, WASM and WebGPU agree on recorded steps', { timeout: 600_000 }, async () => {
  const { pytorch, wasm, webgpu } = await scoreOnEveryBackend('tests/model/steps/steps.jsonl');
  // Scores at 0 or 1 would agree whatever the arithmetic did.
  expect(pytorch.filter((success) => success > 0.05 && success < 0.95).length).toBeGreaterThan(1);
  expect(largestGap(pytorch, wasm)).toBeLessThan(0.02);
  expect(largestGap(pytorch, webgpu)).toBeLessThan(0.02);
  expect(largestGap(wasm, webgpu)).toBeLessThan(0.02);
});
