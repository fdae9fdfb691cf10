import { setFlagsFromString } from 'node:v8';
import { compileKernels } from '../core/simd/kernels.js';

/**
 * By default V8 also optimises the runtime's huge start-up functions, which have run once and never will again. That
 * takes seconds on another core, and 200 MB that the process keeps. Its kernels pass the raised budget in the first
 * verdicts. Ours are small and all of them are hot, so they are optimised at once.
 */
export function optimiseOnlyHotWasm(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering');
  try {
    compileKernels();
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering');
  }
  setFlagsFromString('--wasm-tiering-budget=500000000');
}
