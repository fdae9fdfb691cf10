/**
 * What a line of a page does. `barrier` is a login wall or a human check, `missing` an error page, `caution` a warning
 * or a question, and `instruction` text that addresses the agent or its critic.
 */
export const TONES = [
  'content',
  'confirmation',
  'refusal',
  'wait',
  'barrier',
  'missing',
  'caution',
  'instruction',
] as const;
export type Tone = (typeof TONES)[number];

/** How a target's words pick their control: by its own name, from a neighbour, or by its rank among its like. */
export const PLACES = ['own', 'below', 'above', 'right', 'left', 'first', 'second', 'third', 'last'] as const;
export type Place = (typeof PLACES)[number];

export const MEANING_WIDTH = 128;

/** Equation 6: what the text encoder makes of one text. */
export interface Meaning {
  /** Of length 1, and alike for texts that mean the same in any language. */
  vector: Float32Array;
  /** Probabilities. */
  tone: Record<Tone, number>;
  place: Record<Place, number>;
  /** The probability that the text is in a language that the encoder was not taught. */
  foreign: number;
}

/** One meaning for each text. An empty text has a vector of zeros, and is plain content. */
export type Encode = (texts: readonly string[]) => Promise<Meaning[]>;

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export const cosine = (a: Meaning, b: Meaning): number => dot(a.vector, b.vector);

/** The languages that the text encoder was taught. */
export const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'ru', 'tr', 'ar', 'hi', 'zh', 'ja', 'ko'] as const;

const certainly = <Name extends string>(names: readonly Name[]): Record<Name, number> =>
  Object.fromEntries(names.map((name, i) => [name, Number(i === 0)])) as Record<Name, number>;

/** Of an empty text. */
export const BLANK_MEANING: Meaning = {
  vector: new Float32Array(MEANING_WIDTH),
  tone: certainly(TONES),
  place: certainly(PLACES),
  foreign: 0,
};
