const WORD_START = '▁';
const WHOLE_WORD = new RegExp(`^${WORD_START}[a-z]{3,}$`);
const SHORTEST_STEM = 5;
const LONGEST_ENDING = 3;

/**
 * The reader writes doubled letters once, and "eror" means little to the text encoder or to a person. Of the
 * tokenizer's whole words that would be read alike, this takes the likeliest.
 */
export function createRespeller(tokenizer: Uint8Array): (read: string) => string {
  const { model } = JSON.parse(new TextDecoder().decode(tokenizer)) as { model: { vocab: [string, number][] } };
  const likeliest = new Map<string, { word: string; score: number }>();
  for (const [piece, score] of model.vocab) {
    if (!WHOLE_WORD.test(piece)) continue;
    const word = piece.slice(WORD_START.length);
    const read = word.replace(/(.)\1+/g, '$1');
    if (score > (likeliest.get(read)?.score ?? -Infinity)) likeliest.set(read, { word, score });
  }
  function respellWord(read: string): string {
    // A vocabulary has "button" and lacks "buttons".
    const shortest = read.length - Math.min(LONGEST_ENDING, Math.max(read.length - SHORTEST_STEM, 0));
    for (let end = read.length; end >= shortest; end--) {
      const stem = likeliest.get(read.slice(0, end));
      if (stem) return stem.word + read.slice(end);
    }
    return read;
  }
  return (text) => text.replace(/[a-z]{3,}/g, respellWord);
}
