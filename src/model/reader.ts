import { decode } from '../core/reading/alphabet.js';
import { COLUMN_WIDTH, STRIP_HEIGHT, type ReadStrips } from '../core/reading/strip.js';
import type { Network } from './network.js';

/** Wider than the reader sees to either side of a letter, so that lines do not run together. */
const GAP = 12;
/** A GPU picks its shaders by what divides a size, so a round width spares it from compiling others. */
const WIDTH_STEP = 16;

/** Reads all of a step's lines in one run, laid side by side. */
export function readWith(network: Network): ReadStrips {
  return async (strips) => {
    const starts: number[] = [];
    let width = 0;
    for (const strip of strips) {
      starts.push(width);
      width += strip.width + GAP;
    }
    width = Math.ceil(width / WIDTH_STEP) * WIDTH_STEP;
    const ink = new Float32Array(STRIP_HEIGHT * width);
    strips.forEach((strip, i) => {
      for (let row = 0; row < STRIP_HEIGHT; row++) {
        ink.set(strip.ink.subarray(row * strip.width, (row + 1) * strip.width), row * width + starts[i]);
      }
    });
    const { characters } = await network.run({ ink: { data: ink, dims: [1, 1, STRIP_HEIGHT, width] } });
    return strips.map((strip, i) => decode(characters, starts[i] / COLUMN_WIDTH, strip.width / COLUMN_WIDTH));
  };
}
