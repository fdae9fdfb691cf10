import type { Action } from '../types.js';
import { hide } from './secrets.js';

const LONGEST_QUOTE = 80;
/** Of a text in `changes`. */
export const LONGEST_CHANGE = 160;

/** Page text as one short line, without secrets. */
export function cut(text: string, secrets: readonly string[] = [], longest = LONGEST_QUOTE): string {
  // Secrets go first, since a cut would leave part of one unrecognised.
  const line = hide(text.slice(0, 20 * longest), secrets).replace(/[\s\p{Cc}]+/gu, ' ');
  // Joiners are parts of words in some scripts. Other invisible characters only hide or reorder text.
  const letters = [...line.replace(/(?!\u200c|\u200d)\p{Cf}/gu, '').trim()];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join('')}…` : letters.join('');
}

/** Page text as a language model may read it: one short line, in quotes that it cannot close. */
export function quote(text: string, secrets: readonly string[] = []): string {
  return JSON.stringify(cut(text, secrets));
}

/** The action's own words may tell that its text is a password. */
export function typedSecret({ target = '', text }: Action): string[] {
  return text && /pass(word|code|phrase)|\bpin\b|secret/i.test(target) ? [text] : [];
}

export function asSentence(detail: string): string {
  return detail.charAt(0).toUpperCase() + detail.slice(1) + (/[.!?。！？]"?$/.test(detail) ? '' : '.');
}
