import { expect, test } from 'vitest';
import { largestGap, scoreOnEveryBackend } from '../../lab/figures/backends.js';

test(
  'PyTorch, WASM and WebGPU agree, and the GPU gets few dispatches and no new shader',
  { timeout: 600_000 },
  async () => {
    const { pytorch, wasm, webgpu, gpuWork } = await scoreOnEveryBackend('tests/model/steps/steps.jsonl');
    // Scores at 0 or 1 would agree whatever the arithmetic did.
    expect(pytorch.filter((success) => success > 0.05 && success < 0.95).length).toBeGreaterThan(1);
    expect(largestGap(pytorch, wasm)).toBeLessThan(0.02);
    expect(largestGap(pytorch, webgpu)).toBeLessThan(0.02);
    expect(largestGap(wasm, webgpu)).toBeLessThan(0.02);
    for (const { dispatches, shadersCompiled } of gpuWork) {
      expect(dispatches).toBeGreaterThan(0);
      expect(dispatches).toBeLessThanOrEqual(100);
      expect(shadersCompiled).toBe(0);
    }
  },
);
