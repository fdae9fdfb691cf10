import type { Rect } from '../../src/core/types.js';
import type { Random } from '../support/random.js';
import type { Ambient, AmbientKind } from './page/ambient.js';
import type { Mark } from './page/marks.js';

/** How one episode's screen looks. */
export interface Look {
  width: number;
  height: number;
  pixelRatio: number;
  dark: boolean;
  font: string;
  marks?: Mark['kind'];
}

/** Width, height, pixel ratio and weight. */
const SCREENS = [
  [1280, 720, 1, 30],
  [1024, 768, 1, 16],
  [1366, 768, 1, 8],
  [1440, 900, 1, 5],
  [1920, 1080, 1, 3],
  [1920, 1080, 2 / 3, 6],
  [1024, 640, 1.25, 5],
  [1100, 700, 2, 3],
  [768, 1024, 1, 4],
  [360, 780, 1.5, 9],
  [375, 667, 2, 5],
  [390, 844, 3, 2],
  [412, 860, 1, 3],
];
const FONTS = ['Inter', 'Roboto', 'Open Sans', 'Lato', 'Noto Sans', 'Carlito', 'Noto Serif', 'Cantarell'];
const AMBIENT: Record<AmbientKind, number> = {
  advert: 3,
  video: 2,
  clock: 2,
  ticker: 1,
  'late-image': 1,
  'old-toast': 1.5,
  pointer: 2,
  'status-bar': 2,
};

export function chooseLook(random: Random): Look {
  const [width, height, pixelRatio] = random.weighted(SCREENS, (screen) => screen[3]);
  const marks = random.choose({ none: 14, corners: 3, numbers: 2, outline: 0.5, dot: 0.5 });
  return {
    width,
    height,
    pixelRatio,
    dark: random.chance(0.25),
    font: random.chance(0.5) ? random.pick(FONTS) : '',
    marks: marks === 'none' ? undefined : marks,
  };
}

/** Chosen before the outcome is known, so that distractors lie on every class alike. */
export function chooseAmbient(random: Random, seed: string, avoid?: Rect): Ambient[] {
  const count = Number(random.choose({ 0: 60, 1: 32, 2: 8 }));
  return Array.from({ length: count }, (_, index) => ({
    kind: random.choose(AMBIENT),
    seed: `${seed} ${index}`,
    avoid,
  }));
}

/** The marks of one frame. `used` is the element that the agent last acted on. */
export function chooseMarks(random: Random, { marks }: Look, seed: string, used?: Rect): Mark[] {
  if (marks === 'numbers') return [{ kind: marks, seed }];
  return marks && used && random.chance(0.65) ? [{ kind: marks, seed: `${seed} ${used.x}`, box: used }] : [];
}
