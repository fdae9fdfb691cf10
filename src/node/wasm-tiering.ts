import { setFlagsFromString } from 'node:v8';

/**
 * By default V8 also optimises the runtime's huge start-up functions, which have run once and never will again. That
 * takes seconds on another core, and 200 MB that the process keeps. The kernels pass this budget in the first verdicts.
 */
export function optimiseOnlyHotWasm(): void {
  setFlagsFromString('--wasm-tiering-budget=500000000');
}
