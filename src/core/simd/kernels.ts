import { CriticError } from '../errors.js';
import { KERNELS_MODULE } from './kernels.generated.js';

/** A byte's place in the kernels' memory. */
export type Address = number;

/** The functions of `kernels/`, which explains each. */
export interface Kernels {
  memory: WebAssembly.Memory;
  compareBlocks(before: Address, after: Address, width: number, rows: number, out: Address): void;
  scanBand(
    pixels: Address,
    stride: number,
    width: number,
    rows: number,
    hasRowAbove: boolean,
    phase: number,
    contrasts: Address,
    strongest: Address,
    out: Address,
  ): void;
  resampleRow(source: Address, index: Address, weight: Address, taps: number, width: number, out: Address): void;
  addRow(row: Address, weight: number, width: number, sums: Address): void;
  finishRow(sums: Address, width: number, out: Address): void;
  packWeights(
    weights: Address,
    bytes: number,
    outputs: number,
    channels: number,
    taps: number,
    inputs: number,
    out: Address,
  ): number;
  quantizeRows(floats: Address, rows: number, inputs: number, range: number, tile: Address): void;
  quantizePatches(
    maps: Address,
    window: Address,
    first: number,
    rows: number,
    range: number,
    patch: Address,
    tile: Address,
  ): void;
  multiply(
    tile: Address,
    rows: number,
    inputs: number,
    outputs: number,
    weights: Address,
    widened: Address,
    scales: Address,
    floor: number,
    residual: Address,
    out: Address,
  ): void;
  gelu(floats: Address, count: number): void;
  normalise(floats: Address, rows: number, width: number, gains: Address, biases: Address): void;
  attend(rows: Address, tokens: number, width: number, heads: number, scores: Address, out: Address): void;
}

let compiled: WebAssembly.Module | undefined;

export function compileKernels(): WebAssembly.Module {
  try {
    return (compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_MODULE), (byte) => byte.charCodeAt(0))));
  } catch (error) {
    throw new CriticError(
      'no-backend',
      "The critic needs WebAssembly with SIMD, which this device or the page's security policy refuses " +
        `(${String(error)}).`,
      { cause: error },
    );
  }
}
