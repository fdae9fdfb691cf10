import { MEANING_WIDTH, PLACES, TONES } from '../../core/text/meaning.js';

// These follow training/text.
export const TOKEN_WIDTH = 384;
export const HEADS = 12;
export const ANSWER_WIDTH = MEANING_WIDTH + TONES.length + PLACES.length + 1;

/** Enough for all the texts of nearly every step. */
export const TOKENS_PER_PASS = 256;

/**
 * Takes the tokens' vectors of some texts, end to end, and how many each text has. Gives a row for each text: its
 * meaning at any length, and the logits of its tones, its places and its foreignness.
 */
export type TextPass = (vectors: Float32Array, lengths: number[]) => Promise<Float32Array>;
