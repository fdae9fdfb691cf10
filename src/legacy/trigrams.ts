import type { Words } from '../core/text/words.js';

export const TRIGRAMS_PER_TEXT = 40;
/** Bucket 0 is padding. */
const BUCKETS = 4096;

/** Hashed letter trigrams, which need no vocabulary and outlive a misread letter. All digits count as one. */
export function trigramsOf(texts: Words[]): Int32Array {
  const ids = new Int32Array(texts.length * TRIGRAMS_PER_TEXT);
  texts.forEach(({ list }, row) => {
    const text = ` ${list.join(' ').replace(/\d/g, '0')} `;
    for (let i = 0; i < Math.min(text.length - 2, TRIGRAMS_PER_TEXT); i++) {
      const code = (text.charCodeAt(i) << 16) | (text.charCodeAt(i + 1) << 8) | text.charCodeAt(i + 2);
      ids[row * TRIGRAMS_PER_TEXT + i] = 1 + ((Math.imul(code, 0x9e3779b1) >>> 12) % (BUCKETS - 1));
    }
  });
  return ids;
}
