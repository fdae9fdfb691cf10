import { readIntent, type Intent } from '../text/intent.js';
import { MEANING_WIDTH, type Encode, type Meaning } from '../text/meaning.js';
import { MESSAGE_TONES, PIXEL_SCHEMA } from './columns.js';
import { matchWords, type Matching } from './matching.js';
import { tabulator, type BuildInput, type ModelInput } from './model-input.js';
import { isLegible, type MatchedLine } from './reading-numbers.js';
import { best } from './scene.js';
import { soughtOf } from './sought.js';

/** The encoder's time goes by length, so each kind of text has a budget, in letters. */
const BUDGETS = { target: 80, text: 40, task: 160, lines: 150 };
const MOST_LINES = 5;

export interface Language {
  encode: Encode;
  /** Gives back the doubled letters that the reader leaves out. */
  respell(read: string): string;
}

const tabulate = tabulator(PIXEL_SCHEMA.columns, MESSAGE_TONES);

export function inputBuilder(language: Language): BuildInput {
  return async (observation, { action, task }, read) => {
    const intent = readIntent(action, task);
    return addMeanings(await matchWords(observation, action, soughtOf(intent), read), intent, language);
  };
}

/** What was typed says nothing of the page, however it sounds. */
function worthEncoding(lines: MatchedLine[]): MatchedLine[] {
  const candidates = lines
    .filter((line) => line.kind === 'new' && isLegible(line) && /[a-z]{4}/.test(line.text))
    .filter(({ change, agreement }) => change === 'added' && agreement.lineInText < 0.8);
  // New lines come most interesting first, and a sentence is likelier to be a message than a label is.
  const promise = (line: MatchedLine): number =>
    Math.min(line.words.list.length, 4) + (line.isRed ? 3 : 0) - candidates.indexOf(line);
  let budget = BUDGETS.lines;
  return best(candidates, promise, candidates.length)
    .filter(({ text }) => text.length <= budget && (budget -= text.length) >= 0)
    .slice(0, MOST_LINES);
}

function stack(meanings: (Meaning | undefined)[]): Float32Array {
  const vectors = new Float32Array(meanings.length * MEANING_WIDTH);
  meanings.forEach((meaning, row) => meaning && vectors.set(meaning.vector, row * MEANING_WIDTH));
  return vectors;
}

/** Equation 6. Where nothing changed, no words could change the verdict, and none are encoded. */
export async function addMeanings(matching: Matching, intent: Intent, language: Language): Promise<ModelInput> {
  const { intentTexts } = PIXEL_SCHEMA;
  const chosen = worthEncoding(matching.lines);
  const meanings = matching.hasChange
    ? await language.encode([
        ...intentTexts.map((name) => intent[name].slice(0, BUDGETS[name])),
        ...chosen.map(({ text }) => language.respell(text)),
      ])
    : [];
  const lines = matching.lines.map((line) => ({
    ...line,
    text: line.text && language.respell(line.text),
    meaning: chosen.includes(line) ? meanings[intentTexts.length + chosen.indexOf(line)] : undefined,
  }));
  return {
    ...tabulate(
      { ...matching, lines },
      lines.map(({ meaning }) => meaning?.tone ?? {}),
    ),
    texts: {
      kind: 'vectors',
      width: MEANING_WIDTH,
      lines: stack(lines.map(({ meaning }) => meaning)),
      intent: stack(intentTexts.map((_, i) => meanings.at(i))),
    },
    targetMeaning: meanings.at(0),
  };
}
