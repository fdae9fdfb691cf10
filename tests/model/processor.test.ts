import { afterEach, expect, test, vi } from 'vitest';
import { openQuicker } from '../../src/model/processor.js';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['a quick GPU', { webgpu: 3, wasm: 9 }, 'webgpu', ['wasm']],
  ['a slow GPU', { webgpu: 20, wasm: 9 }, 'wasm', ['webgpu']],
  ['a quick GPU that is wrong', { webgpu: 3, wasm: 9, error: 0.1 }, 'wasm', ['webgpu']],
  ['a GPU that does not open', { wasm: 9 }, 'wasm', []],
])('auto, with %s', async (_, costs, winner, losers) => {
  let clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
  const closed: string[] = [];
  const { backend } = await openQuicker(async (backend) => {
    if (!(backend in costs)) throw new Error('no device');
    return {
      backend,
      pixels: vi.fn(),
      async rehearse() {
        clock += costs[backend];
        return Float32Array.of(1, backend === 'webgpu' ? (costs.error ?? 0) : 0);
      },
      close: async () => void closed.push(backend),
    };
  });
  expect([backend, closed]).toEqual([winner, losers]);
});
