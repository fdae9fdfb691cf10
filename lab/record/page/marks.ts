import { grow } from '../../../src/core/pixels/rect.js';
import type { Rect } from '../../../src/core/types.js';
import { Random } from '../../support/random.js';
import { anyColour, at, part, type Stage } from './stage.js';
import { isOnTop, shownElements } from './visible.js';

/** What an agent draws on its own screenshots. */
export type Mark = { kind: 'numbers'; seed: string } | { kind: 'corners' | 'outline' | 'dot'; seed: string; box: Rect };

function numberEverything(stage: Stage, random: Random): void {
  const line = random.pick(['2px dashed', '2px solid', '1px solid']);
  const black = random.chance(0.5);
  const corner = random.pick(['left:0;bottom:100%', 'right:0;top:0', 'left:0;top:0']);
  shownElements()
    .filter((shown) => shown.element.matches('a[href],button,input,select,textarea,[role=button]') && isOnTop(shown))
    .forEach(({ box }, index) => {
      const colour = black ? '#000' : anyColour(random, 50);
      const tag = part(
        `position:absolute;${corner};padding:0 3px;font-size:11px;color:#fff;background:${colour}`,
        `${index}`,
      );
      stage.draw(`${at(box)}outline:${line} ${colour}`, tag);
    });
}

export function drawMark(stage: Stage, mark: Mark): void {
  const random = new Random(mark.seed);
  if (mark.kind === 'numbers') return numberEverything(stage, random);
  const box = grow(mark.box, random.int(2, 5));
  const colour = mark.kind === 'corners' ? 'rgb(255 127 39)' : random.pick(['#f00', '#f0a', '#fb0']);
  const arm = Math.min(random.int(8, 14), box.height / 2.5);
  const sides = (towards: number): string =>
    `linear-gradient(${towards}deg,#000 ${arm}px,#0000 0 calc(100% - ${arm}px),#000 0)`;
  const shape = {
    corners: `border:${random.int(2, 3)}px solid ${colour};mask:${sides(0)} intersect,${sides(90)}`,
    outline: `border:2px solid ${colour}`,
    dot: `background:radial-gradient(circle,${colour} 6px,#0000 7px)`,
  }[mark.kind];
  stage.draw(`${at(box)}${shape};opacity:${random.between(0.3, 1.3)}`);
}
