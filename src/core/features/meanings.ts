import { readIntent, type Intent } from '../text/intent.js';
import { cosine, MEANING_WIDTH, type Encode, type Meaning } from '../text/meaning.js';
import { findAim, nearNamed, type Aim } from './aim/aim.js';
import { MESSAGE_TONES, PIXEL_SCHEMA } from './columns.js';
import { matchWords, type Matching } from './matching.js';
import { tabulator, type BuildInput, type ModelInput } from './model-input.js';
import type { Numbers } from './numbers.js';
import { isLegible, most, type MatchedLine } from './reading-numbers.js';
import { best } from './scene.js';
import { soughtOf } from './sought.js';

/** The encoder's time goes by length, so each kind of text has a budget, in letters. */
const BUDGETS = { target: 80, text: 40, task: 160, lines: 150, label: 30 };
const MOST_LINES = 5;
/** Four letters of an alphabet, or two of a denser script. */
const HAS_WORD = /\p{L}{4}|[\p{sc=Han}\p{sc=Hangul}]\p{L}/u;

export interface Language {
  encode: Encode;
}

const tabulate = tabulator(PIXEL_SCHEMA.columns, MESSAGE_TONES);

export function inputBuilder({ encode }: Language): BuildInput {
  return async (observation, { action, task }, reader) => {
    const intent = readIntent(action, task);
    const sought = soughtOf(intent);
    const matching = matchWords(observation, action, sought);
    const aim = await findAim(observation.scene, sought, matching.lines, reader);
    const sense = await senseNumbers(aim, intent, encode);
    const aimed: Matching = {
      ...matching,
      viewNumbers: matching.viewNumbers.map((numbers, i) => ({
        ...numbers,
        aim: nearNamed(aim, matching.views[i].rect),
      })),
      lines: matching.lines.map((line) => ({ ...line, numbers: { ...line.numbers, aim: nearNamed(aim, line.box) } })),
      summaryNumbers: { ...matching.summaryNumbers, aim: { ...aim.numbers, sense } },
    };
    return addMeanings(aimed, intent, encode);
  };
}

/** Where letters do not settle it: a paraphrase or a translation still means what the control says. */
async function senseNumbers(
  { isInDoubt, own, rivals, heading }: Aim,
  intent: Intent,
  encode: Encode,
): Promise<Numbers> {
  if (!isInDoubt) return {};
  const texts = [intent.label, ...[own, heading, ...rivals].map((line) => line?.text ?? '')];
  const [label, ofOwn, ofHeading, ...ofRivals] = await encode(texts.map((text) => text.slice(0, BUDGETS.label)));
  const rival = most(ofRivals, (meaning) => cosine(label, meaning));
  return {
    asked: 1,
    own: cosine(label, ofOwn),
    heading: cosine(label, ofHeading),
    rival,
    lead: rival - cosine(label, ofOwn),
  };
}

/** What was typed says nothing of the page, however it sounds. */
function worthEncoding(lines: MatchedLine[]): MatchedLine[] {
  const candidates = lines
    .filter((line) => line.kind === 'new' && isLegible(line) && HAS_WORD.test(line.text))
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
async function addMeanings(matching: Matching, intent: Intent, encode: Encode): Promise<ModelInput> {
  const { intentTexts } = PIXEL_SCHEMA;
  const chosen = worthEncoding(matching.lines);
  const meanings = matching.hasChange
    ? await encode([
        ...intentTexts.map((name) => intent[name].slice(0, BUDGETS[name])),
        ...chosen.map(({ text }) => text),
      ])
    : [];
  const lines = matching.lines.map((line) => ({
    ...line,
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
