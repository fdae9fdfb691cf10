import type { Plane } from '../pixels/plane.js';
import { toWords } from '../reading/match.js';
import { cutStrip, type ReadStrips } from '../reading/strip.js';
import { HUES, styleOf, type Style } from '../reading/style.js';
import type { Action } from '../types.js';
import { readIntent } from './intent.js';
import { namingOf } from './naming.js';
import { choosePassages, PASSAGE_KINDS, type Passage, type ReadPassage } from './passages.js';
import { oneHot, placeNumbers, squash } from './place-numbers.js';
import { namingNumbers, readingNumbers, type Line } from './reading-numbers.js';
import type { Scene } from './scene.js';
import { searchNumbers } from './search.js';
import { actionNumbers, changeNumbers, fullnessNumbers } from './step-numbers.js';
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

export type { ReadStrips };

/** What the pixels give, whatever the action's words. */
export interface Observation extends Pick<ModelInput, 'views' | 'passages' | 'before' | 'after' | 'viewNumbers'> {
  scene: Scene;
  /** A row for each passage. */
  linePlaces: number[][];
  styles: Style[];
  fullness: number[];
}

/** Stands in where nothing was read, as a GPU cannot hold an empty tensor. */
const NO_PASSAGE: ReadPassage = { kind: 'new', rect: { x: 0, y: 0, width: 0, height: 0 }, text: '', confidence: 0 };

export async function buildModelInput(
  scene: Scene,
  action: Action,
  task: string | undefined,
  read: ReadStrips,
): Promise<ModelInput> {
  return addWords(await observe(scene, read), action, task, read);
}

export async function observe(scene: Scene, read: ReadStrips): Promise<Observation> {
  const planeOf = ({ kind }: Passage): Plane => (kind === 'new' ? scene.after : scene.before);
  const chosen = choosePassages(scene);
  const strips = chosen.map((passage) => cutStrip(planeOf(passage), passage.rect));
  const passages =
    strips.length > 0 ? (await read(strips)).map((reading, i) => ({ ...chosen[i], ...reading })) : [NO_PASSAGE];
  const views = chooseViews(scene);
  const styles = passages.map((passage) => styleOf(planeOf(passage), passage.rect));
  return {
    scene,
    views,
    passages,
    before: cutViews(scene.before, views),
    after: cutViews(scene.after, views),
    viewNumbers: views.map(({ kind, rect, roundness = 0 }) => [
      ...oneHot(VIEW_KINDS, kind),
      ...placeNumbers(scene, rect),
      roundness,
    ]),
    styles,
    linePlaces: passages.map((passage, i) => [
      ...oneHot(PASSAGE_KINDS, passage.kind),
      squash(8 * (i - passages.findIndex(({ kind }) => kind === passage.kind))),
      styles[i].plainness,
      ...placeNumbers(scene, passage.rect),
    ]),
    fullness: fullnessNumbers(scene),
  };
}

export async function addWords(
  { scene, linePlaces, styles, fullness, ...seen }: Observation,
  action: Action,
  task: string | undefined,
  read: ReadStrips,
): Promise<ModelInput> {
  const intent = readIntent(action, task);
  const lines = seen.passages.map((passage): Line => {
    const words = toWords(passage.text);
    const naming = namingOf(words, passage.rect, intent, scene.point);
    return { ...passage, words, agreement: agreementOf(words, intent), naming, cues: cuesIn(words) };
  });
  return {
    ...seen,
    lineNumbers: lines.map((line, i) => [
      ...linePlaces[i],
      ...wordNumbers(line, line.words, lines),
      ...line.cues,
      ...(Object.values(line.agreement) as number[]),
      ...taskNumbers(line.words, intent),
      ...(Object.values(line.naming) as number[]),
      ...oneHot(HUES, styles[i].paperHue),
      ...oneHot(HUES, styles[i].inkHue),
      line.rarity?.rarePaper ?? 0,
      line.rarity?.rareStyle ?? 0,
      Math.min(line.words.list.length, 8) / 8,
    ]),
    lineTrigrams: trigramsOf(lines.map(({ words }) => words)),
    actionNumbers: actionNumbers(action, scene, intent),
    summaryNumbers: [
      ...changeNumbers(action, scene),
      ...readingNumbers(scene, intent, lines),
      ...fullness,
      ...(await searchNumbers(scene, intent, lines, read)),
      ...namingNumbers(action, intent, lines),
    ],
    intentTrigrams: trigramsOf([intent.target, intent.text, intent.task]),
  };
}
