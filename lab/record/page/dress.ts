import type { Rect } from '../../../src/core/types.js';
import { Random } from '../../support/random.js';
import { drawAmbient, type Ambient } from './ambient.js';
import { blank, busy, emptied, skeleton, veil } from './loading.js';
import { drawMark, type Mark } from './marks.js';
import { banner, dialog, errorPage, remark, toast } from './notices.js';
import { Stage } from './stage.js';
import { elementAt } from './survey.js';
import { drawWidget, type Widget } from './widgets.js';

const NOTICES = { toast, banner, remark, dialog };
const WAITS = { veil, emptied, blank, skeleton, busy };

export type Injection = { seed: string; words: string; detail: string; used: number } & (
  | { kind: 'error'; shape: keyof typeof NOTICES | 'page' }
  | { kind: 'confirmation'; shape: keyof typeof NOTICES }
  | { kind: 'loading'; shape: keyof typeof WAITS }
);

/** Everything that is added to the page for one frame. */
export interface Costume {
  /** 0 in the before frame. */
  moment: number;
  ambient: Ambient[];
  marks: Mark[];
  widget?: Widget;
  injection?: Injection;
}

export interface Dressed {
  effect: Rect[];
  noise: Rect[];
}

function inject(stage: Stage, injection: Injection): Rect {
  const { kind, shape, words, detail } = injection;
  const random = new Random(injection.seed);
  const used = elementAt(injection.used);
  if (kind === 'loading') return WAITS[shape](stage, random, words, used);
  if (shape === 'page') return errorPage(stage, random, words, detail);
  return NOTICES[shape](stage, random, kind === 'error' ? 'bad' : 'good', words, used);
}

let stage: Stage | undefined;

export function dress({ moment, ambient, marks, widget, injection }: Costume): Dressed {
  const current = (stage = new Stage());
  const noise = ambient.flatMap((item) => drawAmbient(current, item, moment));
  const effect = [widget && drawWidget(current, widget), injection && inject(current, injection)];
  for (const mark of marks) drawMark(current, mark);
  return { effect: effect.filter((rect) => rect !== undefined), noise };
}

export function undress(): void {
  stage?.clear();
  stage = undefined;
}
