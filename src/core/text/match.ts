import type { Words } from './words.js';

const HANGUL = /\p{sc=Hangul}/u;

/** The edits that turn `word` into each start of `text`; or, with `anywhere`, into the best stretch that ends there. */
function editsUpTo(word: string, text: string, anywhere: boolean): number[] {
  const costs = new Uint16Array(word.length + 1).map((_, i) => i);
  const upTo = [word.length];
  for (let j = 0; j < text.length; j++) {
    let diagonal = costs[0];
    if (!anywhere) costs[0]++;
    for (let i = 1; i <= word.length; i++) {
      const swapped = diagonal + (word.charCodeAt(i - 1) === text.charCodeAt(j) ? 0 : 1);
      diagonal = costs[i];
      costs[i] = Math.min(swapped, costs[i] + 1, costs[i - 1] + 1);
    }
    upTo.push(costs[word.length]);
  }
  return upTo;
}

/** From 0 to 1, forgiving a misread letter or two. A short word must stand alone, or it is found everywhere. */
export function presence(word: string, text: Words): number {
  // Korean joins its particles to a word.
  if (HANGUL.test(word) && text.joined.includes(word)) return 1;
  if (word.length <= 3) return text.list.includes(word) ? 1 : 0;
  return Math.max(0, 1 - (2.4 * Math.min(...editsUpTo(word, text.joined, true))) / word.length);
}

/** How many letters of `text` come up to the end of the stretch that is most like `word`. */
export function endOfMatch(word: string, text: Words): number {
  const edits = editsUpTo(word, text.joined, true);
  return edits.indexOf(Math.min(...edits));
}

/** The share of the letters of `words` that stand in `text`. */
export function coverage(words: Words, text: Words): number {
  return (
    words.list.reduce((sum, word) => sum + word.length * presence(word, text), 0) / Math.max(words.joined.length, 1)
  );
}

export function similarity(a: Words, b: Words): number {
  const longer = Math.max(a.joined.length, b.joined.length);
  return longer === 0 ? 0 : 1 - editsUpTo(a.joined, b.joined, false)[b.joined.length] / longer;
}
