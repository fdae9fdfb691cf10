const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}`;
/** Scripts without spaces give a word for each letter. A dictionary would differ from one runtime to the next. */
const WORD = new RegExp(String.raw`(?=\p{L})[${UNSPACED}]\p{M}*|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');
/** Accents and Arabic vowel signs, which writers leave out. Other scripts' marks are parts of their letters. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u064b-\u065f]|\u0640|['’]/gu;

/** Text in any script, split for matching. */
export interface Words {
  list: string[];
  /** Without spaces, which the reader often misses. */
  joined: string;
}

/** Takes away case, accents and the width of letters. */
export function fold(text: string): string {
  return text.normalize('NFKD').toLowerCase().replace(OPTIONAL_MARKS, '').replaceAll('ı', 'i').normalize('NFC');
}

export function toWords(text: string): Words {
  const list = fold(text).match(WORD) ?? [];
  return { list, joined: list.join('') };
}

export const numbersIn = ({ list }: Words): string[] => list.join(' ').match(/\p{Nd}+/gu) ?? [];

/** A letter of these scripts says about as much as two of an alphabet. */
export const lettersIn = (text: string): number =>
  text.length + (text.match(/[\p{sc=Han}\p{sc=Hangul}]/gu)?.length ?? 0);
