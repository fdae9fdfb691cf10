import { UNREADABLE } from '../../core/reading/alphabet.js';
import type { Reading } from '../../core/reading/reader.js';
import { toWords, type Words } from '../../core/text/words.js';

/** What the reader can say. Class 0 is CTC's blank; `?` stands for any run of another script. */
export const ALPHABET = '_ abcdefghijklmnopqrstuvwxyz0123456789.:/-@$%+?';

/**
 * Text as the reader would spell it: lower case, no accents, no other punctuation, and doubled letters once,
 * because two thin letters can share one of its columns.
 */
export function spell(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|['’?]/gu, '')
    .replace(/[^\P{L}a-z]+/gu, '?')
    .replace(/[^a-z0-9.:/\-@$%+?]+/g, ' ')
    .replace(/\?[ ?]*\?/g, '?')
    .replace(/([a-z.])\1+/g, '$1')
    .trim();
}

export const asRead = (text: string): Words => toWords(spell(text));
export const isReadable = (text: string): boolean => !spell(text).includes('?');

/** Greedy CTC decoding of some columns of the reader's class probabilities. */
export function decode(probabilities: Float32Array, firstColumn: number, columns: number): Reading {
  let text = '';
  let total = 0;
  let previous = 0;
  for (let column = firstColumn; column < firstColumn + columns; column++) {
    const start = column * ALPHABET.length;
    let best = 0;
    for (let i = 1; i < ALPHABET.length; i++) if (probabilities[start + i] > probabilities[start + best]) best = i;
    if (best !== 0 && best !== previous) {
      text += ALPHABET[best];
      total += probabilities[start + best];
    }
    previous = best;
  }
  return { text: text.trim().replaceAll('?', UNREADABLE), confidence: total / Math.max(text.length, 1) };
}
