// Finds a caller's words in a page's text as a reader would: whatever the case, spacing and typography.

/** Scripts that put no space between words, or none before their particles. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\p{scx=Myanmar}`;
const IN_WORD = new RegExp(String.raw`(?![${UNSPACED}])[\p{L}\p{N}\p{M}]`, 'u');

/** Accents stay, since they tell words apart. */
export function plainOf(text: string): string {
  return text
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase()
    .replace(/(?<=i)\u0307|\p{Default_Ignorable_Code_Point}/gu, '')
    .replaceAll('ς', 'σ')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Whether two stretches of text, set side by side, would run into one word or one number. */
function runTogether(left: string, right: string): boolean {
  const isOneNumber = /\d[.,]$/.test(left) ? /^\d/.test(right) : /\d$/.test(left) && /^[.,]\d/.test(right);
  return isOneNumber || (IN_WORD.test(left.slice(-1)) && IN_WORD.test(right.slice(0, 1)));
}

/** How often `phrase` stands in `text`, both plain. "Saved" is not in "Unsaved", nor "Invoice 1" in "Invoice 15". */
export function countOf(phrase: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(phrase); at >= 0;) {
    const end = at + phrase.length;
    const isWhole =
      !runTogether(text.slice(Math.max(at - 2, 0), at), phrase) &&
      !runTogether(phrase.slice(-2), text.slice(end, end + 2));
    if (isWhole) count++;
    at = text.indexOf(phrase, isWhole ? end : at + 1);
  }
  return count;
}
