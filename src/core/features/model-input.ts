import type { Reading } from '../reading/alphabet.js';
import { plainness } from '../reading/lines.js';
import { toWords } from '../reading/match.js';
import { cutStrip, type Strip } from '../reading/strip.js';
import type { Action } from '../types.js';
import { readIntent } from './intent.js';
import { choosePassages, PASSAGE_KINDS, type ReadPassage } from './passages.js';
import { oneHot, placeNumbers, squash } from './place-numbers.js';
import { readingNumbers, type Line } from './reading-numbers.js';
import type { Scene } from './scene.js';
import { actionNumbers, changeNumbers } from './step-numbers.js';
import { trigramsOf } from './trigrams.js';
import { chooseViews, cutViews, VIEW_KINDS, type View } from './views.js';
import { agreementOf, cuesIn, taskNumbers, wordNumbers } from './word-numbers.js';

/** Rises whenever the same step would give other numbers, since weights trained on the old ones would misread them. */
export const INPUT_VERSION = 1;

/** Everything that the critic sees of a step. Training and inference both get it from `buildModelInput`. */
export interface ModelInput {
  views: View[];
  passages: ReadPassage[];
  /** The pixels of each view, in each frame. */
  before: Uint8Array;
  after: Uint8Array;
  /** A row for each view, and for each passage. */
  viewNumbers: number[][];
  lineNumbers: number[][];
  lineTrigrams: Int32Array;
  actionNumbers: number[];
  summaryNumbers: number[];
  /** Of the target, the text and the task. */
  intentTrigrams: Int32Array;
}

export type ReadStrips = (strips: Strip[]) => Promise<Reading[]>;

/** Stands in where nothing was read, as a GPU cannot hold an empty tensor. */
const NO_PASSAGE: ReadPassage = { kind: 'new', rect: { x: 0, y: 0, width: 0, height: 0 }, text: '', confidence: 0 };

export async function buildModelInput(
  scene: Scene,
  action: Action,
  task: string | undefined,
  read: ReadStrips,
): Promise<ModelInput> {
  const chosen = choosePassages(scene);
  const strips = chosen.map(({ kind, rect }) => cutStrip(kind === 'new' ? scene.after : scene.before, rect));
  const passages =
    strips.length > 0 ? (await read(strips)).map((reading, i) => ({ ...chosen[i], ...reading })) : [NO_PASSAGE];

  const intent = readIntent(action, task);
  const lines = passages.map((passage): Line => {
    const words = toWords(passage.text);
    return { ...passage, words, agreement: agreementOf(words, intent), cues: cuesIn(words) };
  });
  const views = chooseViews(scene);
  return {
    views,
    passages,
    before: cutViews(scene.before, views),
    after: cutViews(scene.after, views),
    viewNumbers: views.map(({ kind, rect }) => [...oneHot(VIEW_KINDS, kind), ...placeNumbers(scene, rect)]),
    lineNumbers: lines.map((line, i) => [
      ...oneHot(PASSAGE_KINDS, line.kind),
      squash(8 * (i - lines.findIndex(({ kind }) => kind === line.kind))),
      plainness(line.kind === 'new' ? scene.after : scene.before, line.rect),
      ...placeNumbers(scene, line.rect),
      ...wordNumbers(line, line.words, lines),
      ...line.cues,
      ...(Object.values(line.agreement) as number[]),
      ...taskNumbers(line.words, intent),
    ]),
    lineTrigrams: trigramsOf(lines.map(({ words }) => words)),
    actionNumbers: actionNumbers(action, scene, intent),
    summaryNumbers: [...changeNumbers(action, scene), ...readingNumbers(scene, intent, lines)],
    intentTrigrams: trigramsOf([intent.target, intent.text, intent.task]),
  };
}
