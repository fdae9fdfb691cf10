import type { Plane } from '../pixels/plane.js';
import { changeStatistics, redness, type ChangeStatistics } from '../pixels/statistics.js';
import type { Reader, Reading } from '../reading/reader.js';
import { HUES, styleOf } from '../reading/style.js';
import type { Line } from '../text/line.js';
import { toWords, type Words } from '../text/words.js';
import { oneHot, squash, type Numbers } from './numbers.js';
import { choosePassages, PASSAGE_KINDS, type Passage } from './passages.js';
import { placeNumbers } from './place-numbers.js';
import type { Scene } from './scene.js';
import { fullnessNumbers } from './step-numbers.js';
import { chooseViews, cutViews, VIEW_KINDS, type View } from './views.js';
import { counterpartOf, wordNumbers } from './word-numbers.js';

export type ReadPassage = Passage & Reading & { words: Words };

/** A line that the reader supplied. Its box is in pixels of the planes. */
export interface ReadLine extends Line, ReadPassage {
  isRed: boolean;
  numbers: Numbers;
}

/** What the pixels give, whatever the action's words. */
export interface Observation {
  scene: Scene;
  views: View[];
  /** The pixels of each view, in each frame. */
  before: Uint8Array;
  after: Uint8Array;
  viewNumbers: Numbers[];
  lines: ReadLine[];
  fullness: Numbers;
}

const BLANK_SPREAD = 0.12;
/** Stands in where nothing was read, as a GPU cannot hold an empty tensor. */
const NO_PASSAGE: Passage & Reading = {
  kind: 'new',
  box: { x: 0, y: 0, width: 0, height: 0 },
  text: '',
  confidence: 0,
};

export async function observe(scene: Scene, reader: Reader): Promise<Observation> {
  const planeOf = ({ kind }: Passage): Plane => (kind === 'new' ? scene.after : scene.before);
  const chosen = choosePassages(scene, reader);
  const crops = chosen.map((passage) => ({ plane: planeOf(passage), box: passage.box }));
  const readings =
    crops.length > 0 ? (await reader.read(crops)).map((reading, i) => ({ ...chosen[i], ...reading })) : [NO_PASSAGE];
  const passages = readings.map((reading) => ({ ...reading, words: toWords(reading.text) }));
  const views = chooseViews(scene);
  return {
    scene,
    views,
    before: cutViews(scene.before, views),
    after: cutViews(scene.after, views),
    viewNumbers: views.map(({ kind, rect, roundness = 0 }) => ({
      kind: oneHot(VIEW_KINDS, kind),
      place: placeNumbers(scene, rect),
      pixels: changeStatistics(scene, rect),
      roundness,
    })),
    lines: passages.map((passage, i) => {
      const { kind, box, rarity, words } = passage;
      const { plainness, paperHue, inkHue } = styleOf(planeOf(passage), box);
      const pixels = changeStatistics(scene, box);
      const numbers = {
        kind: oneHot(PASSAGE_KINDS, kind),
        rank: squash(8 * (i - passages.findIndex((other) => other.kind === kind))),
        plainness,
        place: placeNumbers(scene, box),
        pixels,
        words: wordNumbers(passage, passages),
        paper: oneHot(HUES, paperHue),
        ink: oneHot(HUES, inkHue),
        rarePaper: rarity?.rarePaper ?? 0,
        rareStyle: rarity?.rareStyle ?? 0,
        wordCount: Math.min(words.list.length, 8) / 8,
      };
      const change = changeOf(passage, passages, pixels);
      return { ...passage, role: 'text', change, isRed: kind === 'new' && redness(scene.after, box) > 0.08, numbers };
    }),
    fullness: fullnessNumbers(scene),
  };
}

/** A hover's tint and a dialog's veil change a line's pixels and keep its shapes. One new digit keeps most of them. */
function changeOf(passage: ReadPassage, all: ReadPassage[], pixels: ChangeStatistics): Line['change'] {
  const isNew = passage.kind === 'new';
  const isInBoth = all.some(({ kind, words }) => (kind === 'new') !== isNew && words.joined === passage.words.joined);
  const alike = counterpartOf(passage, all) ? 0.97 : isNew ? 0.8 : 0.6;
  // A blank correlates with anything.
  const isBlank = Math.min(pixels.before.spread, pixels.after.spread) < BLANK_SPREAD;
  if (isInBoth || (!isBlank && Math.abs(pixels.correlation) > alike)) return 'kept';
  return isNew ? 'added' : 'removed';
}
