import { coverage, similarity } from '../../text/match.js';
import type { Words } from '../../text/words.js';
import type { Sought } from '../sought.js';

/** From here a line is taken to bear the words, and the search for a better one ends. */
export const BEARS = 0.8;

/** How far a line is some words, or holds them among a few others. */
export function fitOfWords(words: Words, line: Words): number {
  const share = Math.min(words.joined.length / Math.max(line.joined.length, 1), 1);
  return Math.max(similarity(words, line), coverage(words, line) * (0.65 + 0.35 * share));
}

/** Words in another language, or for a goal, hold the label among others that no parser here knows. */
export function fitOf({ label, isQuoted }: Sought, line: Words): number {
  const share = Math.min(line.joined.length / Math.max(label.joined.length, 1), 1);
  const isPart = isQuoted || line.joined.length < 2 ? 0 : coverage(line, label);
  return Math.max(fitOfWords(label, line), isPart * (0.55 + 0.45 * share));
}
