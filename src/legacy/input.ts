// Input 1, which the folders of version 0.1 read. Their scores are pinned in tests/release, so nothing here may change.
import { columnsFor } from '../core/features/columns.js';
import { matchWords } from '../core/features/matching.js';
import { tabulator, type BuildInput } from '../core/features/model-input.js';
import { byName } from '../core/features/numbers.js';
import { asRead } from './reading/alphabet.js';
import { presence } from '../core/text/match.js';
import type { Words } from '../core/text/words.js';
import { searchNumbers } from './search.js';
import { latinSought } from './sought.js';
import { TRIGRAMS_PER_TEXT, trigramsOf } from './trigrams.js';

const ACTION_TYPES = 'click type select scroll key hover drag navigate back wait other'.split(' ');

/** English words that stand where input 2 has the text encoder's tones. */
const CUES: Record<string, Words> = {
  error: asRead(
    'error fail invalid unable cannot couldnt denied wrong incorrect required problem sorry oops forbidden unavailable expired refused missing rejected declined blocked exceeded exception unexpected',
  ),
  hedge: asRead('not no cant must please try too already maximum minimum limit warning'),
  loading: asRead('loading wait moment processing saving sending connecting fetching'),
  done: asRead('success saved added updated created deleted removed copied sent done thank'),
};
const SEARCH = ['doubtful', 'alike', 'covered', 'lead', 'nearby'].map((name) => `search.${name}`);
const CUE_KINDS = Object.keys(CUES);

const cuesIn = (line: Words): Record<string, number> =>
  byName(CUE_KINDS, (kind) => Math.max(...CUES[kind].list.map((cue) => presence(cue, line))));

const tabulate = tabulator(columnsFor(ACTION_TYPES, CUE_KINDS, SEARCH), CUE_KINDS);

export const buildFirstInput: BuildInput = async (observation, { action, task }, reader) => {
  const sought = latinSought(action, task);
  const type = ACTION_TYPES.includes(action.type) ? action.type : 'other';
  const matching = matchWords(observation, { ...action, type }, sought);
  const search = await searchNumbers(observation.scene, sought, matching.lines, reader);
  const lines = matching.lines.map(({ words }) => words);
  return {
    ...tabulate({ ...matching, summaryNumbers: { ...matching.summaryNumbers, search } }, lines.map(cuesIn)),
    texts: {
      kind: 'trigrams',
      width: TRIGRAMS_PER_TEXT,
      lines: trigramsOf(lines),
      intent: trigramsOf([sought.target, sought.text, sought.task]),
    },
  };
};
