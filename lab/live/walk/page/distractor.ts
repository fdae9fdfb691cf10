import type { Rect } from '../../../../src/core/types.js';
import { drawAmbient, type Ambient } from '../../../record/page/ambient.js';
import { part } from '../../../record/page/stage.js';
import { boxOf } from '../../../record/page/visible.js';
import { Random } from '../../../support/random.js';
import { LightStage } from './light-stage.js';

/** Keeps one element and replaces what it shows, as a clock or an advert's slot does. */
class Slot extends LightStage {
  override draw(css: string, ...children: (Node | string)[]): Rect {
    const [slot] = this.drawn;
    if (!slot) return super.draw(css, ...children);
    const next = this.ordinary(part(css, ...children), 'div');
    slot.style.background = next.style.background;
    slot.replaceChildren(...next.childNodes);
    return boxOf(slot);
  }
}

const owned = new WeakSet<Node>();
let running: { slot: Slot; timer: number } | undefined;

export const distractorElements = (): HTMLElement[] => running?.slot.drawn ?? [];
export const isDistractor = (node: Node): boolean => owned.has(node);

export function startDistractor(ambient: Ambient): void {
  const random = new Random(ambient.seed);
  const slot = new Slot(random);
  let moment = 0;
  const turn = (): void => void drawAmbient(slot, ambient, moment++);
  turn();
  owned.add(slot.drawn[0]);
  running = { slot, timer: window.setInterval(turn, ambient.kind === 'clock' ? 1000 : random.int(700, 2200)) };
}

export function stopDistractor(): void {
  clearInterval(running?.timer);
  running?.slot.clear();
  running = undefined;
}
