import type { Address } from '../../core/simd/kernels.js';
import type { Workspace } from '../../core/simd/workspace.js';
import type { Weights } from './weights.js';

// These follow kernels/product.ts.
const MOST_INPUTS = 1600;
const ROW_BYTES = 16 + 2 * MOST_INPUTS;
const PANEL = 8;
const ROWS_AT_ONCE = 4;
/** The rows that share one pass over the weights. */
const TILE_ROWS = 64;

const WINDOW_FIELDS = [
  ...['height', 'width', 'channels', 'down', 'across', 'stride', 'gap'],
  ...['padTop', 'padLeft', 'outHeight', 'outWidth'],
] as const;
/** How a convolution's kernel moves over its maps. */
export type Window = Record<(typeof WINDOW_FIELDS)[number], number>;

type Size = Pick<Window, 'height' | 'width' | 'channels'>;
export type Kernel = Omit<Window, keyof Size | 'outHeight' | 'outWidth'>;

export function windowOn(size: Size, kernel: Kernel): Window {
  const { down, across, stride, gap, padTop, padLeft } = kernel;
  const outHeight = Math.floor((size.height + 2 * padTop - down) / stride) + 1;
  const outWidth = Math.floor((size.width + 2 * padLeft - gap * (across - 1) - 1) / stride) + 1;
  return { ...size, ...kernel, outHeight, outWidth };
}

interface Finish {
  hasRelu?: boolean;
  /** Added after the ReLU. */
  residual?: Address;
}

/**
 * A linear layer or a convolution in integers. Each row of activations is rounded to 16 bits by a scale of its own,
 * so that no row's answer depends on its neighbours.
 */
export class Layer {
  /** Rounded up to whole vectors. A row of inputs ends in zeros. */
  readonly inputs: number;
  readonly outputs: number;
  private readonly weights: Address;
  private readonly weightBytes: number;
  private readonly scales: Address;
  /** The largest activation with which no sum can overflow. */
  private readonly range: number;

  constructor(
    private readonly space: Workspace,
    { levels, scales, dims: [outputs, channels] }: Weights,
    biases: Float32Array,
  ) {
    const taps = levels.length / outputs / channels;
    const inputs = PANEL * Math.ceil((channels * taps) / PANEL);
    if (inputs > MOST_INPUTS) throw new Error(`A layer has ${inputs} inputs, and may have ${MOST_INPUTS}.`);
    [this.inputs, this.outputs, this.weightBytes] = [inputs, outputs, levels.BYTES_PER_ELEMENT];
    const panels = Math.ceil(outputs / PANEL);
    const factors = new Float32Array(2 * PANEL * panels);
    for (let first = 0; first < outputs; first += PANEL) {
      factors.set(scales.subarray(first, first + PANEL), 2 * first);
      factors.set(biases.subarray(first, first + PANEL), 2 * first + PANEL);
    }
    this.scales = space.put(factors);
    const bytes = this.weightBytes * inputs * PANEL * panels;
    this.weights = space.reserve(bytes);
    space.view(Uint8Array, this.weights, bytes).fill(0);
    const heaviest = space.briefly(() =>
      space.kernels.packWeights(space.put(levels), this.weightBytes, outputs, channels, taps, inputs, this.weights),
    );
    this.range = Math.min(2 ** 15, Math.floor(2 ** 31 / heaviest)) - 1;
  }

  apply(floats: Address, rows: number, finish: Finish = {}): Address {
    return this.multiply(rows, finish, (first, count, tile) =>
      this.space.kernels.quantizeRows(floats + 4 * first * this.inputs, count, this.inputs, this.range, tile),
    );
  }

  /** Maps come and go with their channels last. */
  convolve(maps: Address, count: number, window: Window, finish: Finish): Address {
    const fields = this.space.put(Int32Array.from(WINDOW_FIELDS, (name) => window[name]));
    const patch = this.space.reserve(4 * this.inputs);
    return this.multiply(count * window.outHeight * window.outWidth, finish, (first, rows, tile) =>
      this.space.kernels.quantizePatches(maps, fields, first, rows, this.range, patch, tile),
    );
  }

  private multiply(
    rows: number,
    { hasRelu, residual }: Finish,
    fill: (first: number, count: number, tile: Address) => void,
  ): Address {
    const { space, inputs, outputs, weights, scales } = this;
    const floor = hasRelu ? 0 : -Infinity;
    const out = space.reserve(4 * (rows + ROWS_AT_ONCE) * outputs);
    space.briefly(() => {
      const [tile, panel] = [space.reserve(TILE_ROWS * ROW_BYTES), space.reserve(2 * PANEL * inputs)];
      const widened = this.weightBytes === 1 ? panel : 0;
      for (let first = 0; first < rows; first += TILE_ROWS) {
        const [count, at] = [Math.min(TILE_ROWS, rows - first), 4 * first * outputs];
        const added = residual ? residual + at : 0;
        fill(first, count, tile);
        space.kernels.multiply(tile, count, inputs, outputs, weights, widened, scales, floor, added, out + at);
      }
    });
    return out;
  }
}
