import type { ReadCrops, Reader } from '../../core/reading/reader.js';
import { decode } from './alphabet.js';
import { findLines } from './lines.js';
import { COLUMN_WIDTH, cutStrip, STRIP_HEIGHT } from './strip.js';

interface Network {
  run(feeds: { ink: { data: Float32Array; dims: number[] } }): Promise<Record<string, Float32Array>>;
}

/** Wider than the reader sees to either side of a letter, so that lines do not run together. */
const GAP = 12;
/** A GPU picks its shaders by what divides a size, so a round width spares it from compiling others. */
const WIDTH_STEP = 16;

/** Reads all of a step's lines in one run, laid side by side. */
function readWith(network: Network): ReadCrops {
  return async (crops) => {
    const strips = crops.map(({ plane, box }) => cutStrip(plane, box));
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

export const latinReader = (network: Network): Reader => ({ findLines, read: readWith(network) });
