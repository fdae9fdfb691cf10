import { readIntent, type Intent } from '../text/intent.js';
import { cosine, MEANING_WIDTH, type Encode, type Meaning } from '../text/meaning.js';
import { findAim, nearNamed, type Aim } from './aim/aim.js';
import { MESSAGE_TONES, PIXEL_SCHEMA } from './columns.js';
import { matchWords, type Matching } from './matching.js';
import { tabulator, type BuildInput } from './model-input.js';
import type { Numbers } from './numbers.js';
import { isLegible, most, type MatchedLine } from './reading-numbers.js';
import { best } from './scene.js';
import { soughtOf } from './sought.js';

/** The encoder's time goes by length, so each kind of text has a budget, in letters. */
const BUDGETS = { target: 80, text: 40, task: 160, lines: 150, label: 30 };
const MOST_LINES = 5;
/** Four letters of an alphabet, or two of a denser script. */
const HAS_WORD = /\p{L}{4}|[\p{sc=Han}\p{sc=Hangul}]\p{L}/u;

const tabulate = tabulator(PIXEL_SCHEMA.columns, MESSAGE_TONES);

export function inputBuilder(encode: Encode): BuildInput {
  return async (observation, { action, task }, reader) => {
    const intent = readIntent(action, task);
    const sought = soughtOf(intent);
    const matching = matchWords(observation, action, sought);
    const aim = await findAim(observation.scene, sought, matching.lines, reader);
    const chosen = worthEncoding(matching.lines);
    const [doubted, meant] = [textsInDoubt(aim, intent), textsOfStep(matching, intent, chosen)];
    // In one call, since each costs a pass through all the encoder's weights.
    const meanings = doubted.length + meant.length > 0 ? await encode([...doubted, ...meant]) : [];
    const sense = senseNumbers(meanings.splice(0, doubted.length));
    const ofIntent = meanings.splice(0, PIXEL_SCHEMA.intentTexts.length);
    const lines = matching.lines.map((line) => ({
      ...line,
      numbers: { ...line.numbers, aim: nearNamed(aim, line.box) },
      meaning: chosen.includes(line) ? meanings[chosen.indexOf(line)] : undefined,
    }));
    const aimed: Matching = {
      ...matching,
      viewNumbers: matching.viewNumbers.map((numbers, i) => ({
        ...numbers,
        aim: nearNamed(aim, matching.views[i].rect),
      })),
      lines,
      summaryNumbers: { ...matching.summaryNumbers, aim: { ...aim.numbers, sense } },
    };
    return {
      ...tabulate(
        aimed,
        lines.map(({ meaning }) => meaning?.tone ?? {}),
      ),
      texts: {
        kind: 'vectors',
        width: MEANING_WIDTH,
        lines: stack(lines.map(({ meaning }) => meaning)),
        intent: stack(PIXEL_SCHEMA.intentTexts.map((_, i) => ofIntent.at(i))),
      },
      targetMeaning: ofIntent.at(0),
    };
  };
}

/** Where letters do not settle it: a paraphrase or a translation still means what the control says. */
function textsInDoubt({ isInDoubt, own, rivals, heading }: Aim, intent: Intent): string[] {
  const texts = isInDoubt ? [intent.label, ...[own, heading, ...rivals].map((line) => line?.text ?? '')] : [];
  return texts.map((text) => text.slice(0, BUDGETS.label));
}

function senseNumbers([label, ofOwn, ofHeading, ...ofRivals]: Meaning[]): Numbers {
  if (!label) return {};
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
function textsOfStep({ hasChange }: Matching, intent: Intent, chosen: MatchedLine[]): string[] {
  const ofIntent = PIXEL_SCHEMA.intentTexts.map((name) => intent[name].slice(0, BUDGETS[name]));
  return hasChange ? [...ofIntent, ...chosen.map(({ text }) => text)] : [];
}
