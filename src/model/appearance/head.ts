import { APPEARANCE_COLUMNS, type Comparison } from '../../core/appearance/columns.js';
import { MOST_RIVALS } from '../../core/appearance/lineup.js';
import { checkAnswer, type Feeds, type Network } from '../network.js';
import { hashOfSchema } from '../schema.js';

/** `crops` rises whenever the same figure would be cut otherwise. */
export const APPEARANCE_SCHEMA = { crops: 1, columns: Object.keys(APPEARANCE_COLUMNS) };
export const APPEARANCE_HASH = hashOfSchema(APPEARANCE_SCHEMA);

const ROWS = 1 + MOST_RIVALS;

/** Names and shapes follow `training/appearance/head.py`. */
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
  return checkAnswer((await head.run(headFeeds(comparison))).miss)[0];
}
