// AssemblyScript. The caller owns all memory: src/core/simd/kernels.ts says what each function takes.
export { compareBlocks } from './blocks';
export { scanBand } from './edges';
export { addRow, finishRow, resampleRow } from './resample';
export { multiply, packWeights, quantizePatches, quantizeRows } from './product';
export { attend, gelu, normalise } from './transformer';
