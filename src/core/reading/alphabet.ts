import { fold } from '../text/words.js';

/** Stands for a run of a script that the reader cannot read. */
export const UNREADABLE = '\ufffd';
/** Stands for one Chinese, Japanese or Korean character, which the glyph network then names. */
export const WIDE = '\u3013';
export const LATIN = 'abcdefghijklmnopqrstuvwxyzßæðøþđłœ';
export const CYRILLIC = 'абвгдежзиклмнопрстуфхцчшщъыьэюяђєіјљњћџґ';
/** What the line network can say. Class 0 is CTC's blank. */
export const ALPHABET = `\0 ${WIDE}${UNREADABLE}${LATIN}${CYRILLIC}0123456789.,:;!?/-@$€£¥%+=()[]"#&*_、。`;

export const isWide = (character: string): boolean => /[々ぁ-ゖァ-ヺー一-鿿가-힣]/.test(character);

export function isReadable(text: string): boolean {
  const letters = fold(text).match(/[\p{L}\ufffd]/gu) ?? [];
  return letters.every((letter) => isWide(letter) || LATIN.includes(letter) || CYRILLIC.includes(letter));
}
