import type { Rect } from '../../../src/core/types.js';
import { Random } from '../../support/random.js';
import { freePlace } from './ambient.js';
import { anyColour, at, inkOn, paperAt, part, type Stage } from './stage.js';
import { ownText, tidy } from './visible.js';

/** A control that the app lacks, drawn at rest in the before frame. */
export interface Widget {
  kind: 'counter' | 'scroller';
  seed: string;
  used: boolean;
  avoid?: Rect;
}

export const scrollerBox = (width: number, height: number): Rect => ({
  x: Math.round(width * 0.3),
  y: Math.round(height * 0.2),
  width: Math.round(width * 0.4),
  height: Math.round(height * 0.5),
});

function counter(stage: Stage, random: Random, { used, avoid }: Widget): Rect {
  const place = freePlace(random, 110, 26, avoid);
  if (random.chance(0.7)) place.y = random.int(6, 30);
  const paper = paperAt(place.x, place.y);
  const step = random.pick([1, 1, 1, -1]);
  const count = random.pick([random.int(1, 8), random.int(1, 8), random.int(9, 140)]) + (used ? step : 0);
  const pill = `padding:0 6px;border-radius:9px;color:#fff;background:${random.pick(['#d33', anyColour(random, 45)])}`;
  return stage.draw(
    `${at(place)}display:flex;align-items:center;gap:5px;font-size:${random.int(11, 16)}px;background:${paper};color:${inkOn(paper)}`,
    random.expand('{Cart|Basket|Bag|Saved|Inbox|Likes|Selected|Items|Qty|♥|★|🛒}'),
    part(random.pick([pill, 'font-weight:700', '']), `${count}`),
  );
}

function scroller(stage: Stage, random: Random, { used }: Widget): Rect {
  const texts = [...document.body.querySelectorAll('p,a,td,li,label')].map(ownText).filter(Boolean).slice(0, 200);
  const lines = Array.from({ length: 60 }, (_, i) =>
    part('margin:12px 0', `${i + 1}. ${tidy(random.pick(texts)).slice(0, 90)}`),
  );
  const offset = random.int(80, 400);
  stage.draw(`position:fixed;inset:0;background:rgb(0 0 0/${random.int(20, 55)}%)`);
  return stage.draw(
    `${at(scrollerBox(innerWidth, innerHeight))}padding:0 20px;overflow:hidden;background:#fff;color:#222`,
    part(`margin-top:${used ? -offset : 0}px`, ...lines),
  );
}

export function drawWidget(stage: Stage, widget: Widget): Rect {
  return { counter, scroller }[widget.kind](stage, new Random(widget.seed), widget);
}
