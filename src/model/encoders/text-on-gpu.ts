import type { Feeds, Network } from '../network.js';
import { ANSWER_WIDTH, TOKEN_WIDTH, TOKENS_PER_PASS, type TextPass } from './text-pass.js';

const HIDDEN = -1e4;
/** A GPU's shaders depend on shapes, so a pass has one of these lengths. */
const SIZES = [32, 96, TOKENS_PER_PASS];

/** The texts share one sequence. The mask keeps them apart, and the pooling matrix averages each one's tokens. */
export function textFeeds(tokens: Float32Array, lengths: number[]): Feeds {
  const size = SIZES.find((most) => most * TOKEN_WIDTH >= tokens.length)!;
  // A text has two tokens at least.
  const rows = size / 2;
  const vectors = new Float32Array(size * TOKEN_WIDTH);
  const positions = new Int32Array(size);
  const mask = new Float32Array(size * size).fill(HIDDEN);
  const pooling = new Float32Array(rows * size);
  vectors.set(tokens);
  let start = 0;
  for (const [row, length] of lengths.entries()) {
    for (let token = start; token < start + length; token++) {
      positions[token] = token - start;
      mask.fill(0, token * size + start, token * size + start + length);
      pooling[row * size + token] = 1 / length;
    }
    start += length;
  }
  return {
    vectors: { data: vectors, dims: [1, size, TOKEN_WIDTH] },
    positions: { data: positions, dims: [1, size] },
    mask: { data: mask, dims: [1, 1, size, size] },
    pooling: { data: pooling, dims: [rows, size] },
  };
}

/** Resolves once every size has run, so that no later pass waits for a shader. */
export async function textOnGpu(network: Network): Promise<TextPass> {
  const pass: TextPass = async (vectors, lengths) =>
    (await network.run(textFeeds(vectors, lengths))).logits.subarray(0, lengths.length * ANSWER_WIDTH);
  for (const size of SIZES) await pass(new Float32Array(size * TOKEN_WIDTH), []);
  return pass;
}
