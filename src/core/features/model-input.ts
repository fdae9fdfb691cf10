import type { Reading } from '../reading/alphabet.js';
import { toWords } from '../reading/match.js';
import { cutStrip, type Strip } from '../reading/strip.js';
import type { Action } from '../types.js';
import { readIntent } from './intent.js';
import { choosePassages, PASSAGE_KINDS, type ReadPassage } from './passages.js';
import { oneHot, placeNumbers, squash } from './place-numbers.js';
import type { Scene } from './scene.js';
import { actionNumbers, summaryNumbers } from './step-numbers.js';
import { trigramsOf } from './trigrams.js';
import { chooseViews, cutViews, VIEW_KINDS, type View } from './views.js';
import { agreementOf, taskNumbers, wordNumbers } from './word-numbers.js';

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
  const words = passages.map(({ text }) => toWords(text));
  const agreements = words.map((line) => agreementOf(line, intent));
  const views = chooseViews(scene);
  return {
    views,
    passages,
    before: cutViews(scene.before, views),
    after: cutViews(scene.after, views),
    viewNumbers: views.map(({ kind, rect }) => [...oneHot(VIEW_KINDS, kind), ...placeNumbers(scene, rect)]),
    lineNumbers: passages.map((passage, i) => [
      ...oneHot(PASSAGE_KINDS, passage.kind),
      squash(8 * (i - passages.findIndex(({ kind }) => kind === passage.kind))),
      ...placeNumbers(scene, passage.rect),
      ...wordNumbers(passage, words[i], passages),
      ...(Object.values(agreements[i]) as number[]),
      ...taskNumbers(words[i], intent),
    ]),
    lineTrigrams: trigramsOf(words),
    actionNumbers: actionNumbers(action, scene, intent),
    summaryNumbers: summaryNumbers(
      action,
      scene,
      passages.map((passage, i) => ({ ...passage, ...agreements[i] })),
    ),
    intentTrigrams: trigramsOf([intent.target, intent.text, intent.task]),
  };
}
