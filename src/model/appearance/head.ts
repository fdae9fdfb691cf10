import { APPEARANCE_COLUMNS, type Comparison } from '../../core/appearance/columns.js';
import { MOST_RIVALS } from '../../core/appearance/lineup.js';
import { CriticError } from '../../core/errors.js';
import type { Feeds, Network } from '../network.js';
import { hashOfSchema } from '../schema.js';

/** `crops` rises whenever the same figure would be cut otherwise. */
export const APPEARANCE_SCHEMA = { crops: 1, columns: Object.keys(APPEARANCE_COLUMNS) };
export const APPEARANCE_HASH = hashOfSchema(APPEARANCE_SCHEMA);

const ROWS = 1 + MOST_RIVALS;

/** Names and shapes follow `training/appearance/head.py`. They are fixed, so that a GPU compiles its shaders once. */
export function headFeeds(comparison: Comparison): Feeds {
  const { words, figures, change = new Float32Array(words.length) } = comparison;
  const table = new Float32Array(ROWS * words.length);
  figures.forEach((figure, row) => table.set(figure, row * words.length));
  const numbers = Float32Array.from(Object.values(APPEARANCE_COLUMNS), (column) => column(comparison));
  return {
    words: { data: words, dims: [1, words.length] },
    figures: { data: table, dims: [1, ROWS, words.length] },
    change: { data: change, dims: [1, words.length] },
    numbers: { data: numbers, dims: [1, numbers.length] },
  };
}

/** The logit of a miss. */
export async function askHead(head: Network, comparison: Comparison): Promise<number> {
  const { miss } = await head.run(headFeeds(comparison));
  if (Number.isFinite(miss[0])) return miss[0];
  throw new CriticError('critic-failed', 'The model gave an answer that is not a number.');
}
