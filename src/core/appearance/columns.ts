import { flag, squash } from '../features/numbers.js';
import type { Meaning } from '../text/meaning.js';
import { toWords } from '../text/words.js';
import type { FIGURE_KINDS } from './crops.js';
import { sideOf } from './figures.js';
import { MOST_RIVALS } from './lineup.js';
import type { Question } from './question.js';

/** A question as one encoder sees it. Every embedding is of length 1. */
export interface Comparison {
  question: Question;
  meaning: Meaning;
  kind: Record<(typeof FIGURE_KINDS)[number], number>;
  words: Float32Array;
  /** The hit, and then those of the question's rivals that were looked at. */
  figures: Float32Array[];
  /** SigLIP only: ΔF of the main change (equation 2), and the logit of a miss by the icon network. */
  change?: Float32Array;
  iconsMiss?: number;
}

/** What a head reads beside the embeddings, which it compares itself. */
export const APPEARANCE_COLUMNS: Record<string, (comparison: Comparison) => number> = {
  'words.isQuoted': ({ question }) => flag(question.isQuoted),
  'words.isVague': ({ question }) => flag(question.isVague),
  'words.count': ({ question }) => Math.min(toWords(question.words).list.length, 8) / 8,
  'words.foreign': ({ meaning }) => meaning.foreign,
  'hit.icon': ({ kind }) => kind.icon,
  'hit.picture': ({ kind }) => kind.picture,
  'hit.text': ({ kind }) => kind.text,
  'hit.side': ({ question }) => squash(sideOf(question.hit)),
  'rivals.seen': ({ figures }) => (figures.length - 1) / MOST_RIVALS,
  'rivals.unseen': ({ figures, question }) => (question.rivals.length + 1 - figures.length) / MOST_RIVALS,
  'icons.miss': ({ iconsMiss = 0 }) => Math.tanh(iconsMiss / 4),
};
