import { busy, skeleton, veil } from '../../../record/page/loading.js';
import { banner, dialog, remark, toast, type Tone } from '../../../record/page/notices.js';
import { boxOf, isOnTop } from '../../../record/page/visible.js';
import { Random } from '../../../support/random.js';
import { LightStage } from './light-stage.js';
import { subject } from './targets.js';

/** What the page shows in reply to a swallowed click. */
export interface Reply {
  tone: Tone | 'waiting';
  text: string;
}

export interface Sabotage {
  by: 'listener' | 'layer' | 'dropping';
  seed: string;
  reply?: Reply;
}

const NOTICES = { toast, banner, remark, dialog };
const WAITS = { veil, skeleton, busy };
const PLAIN_CLASSES = '|||msg|notice|flash|note|css-1x9k2|feedback|snack';
const CLASSES = {
  bad: `{${PLAIN_CLASSES}|msg msg-error|is-danger|form-error|flash flash-fail}`,
  good: `{${PLAIN_CLASSES}|msg msg-success|is-ok|form-done|flash flash-ok}`,
  waiting: '{|||css-7h2q|veil|busy|is-loading|wait-spinner}',
};
const PRESS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

let undoing = new AbortController();
let replied: LightStage | undefined;

function animate(root: HTMLElement): void {
  for (const shape of root.querySelectorAll<HTMLElement>(':empty')) {
    const frames = shape.style.rotate ? { rotate: ['0deg', '360deg'] } : { opacity: [1, 0.35, 1] };
    shape.animate(frames, { duration: 1200, iterations: Infinity, easing: 'steps(8)' });
  }
}

function show(random: Random, { tone, text }: Reply): LightStage {
  const role = random.pick(['', '', '', 'status', tone === 'waiting' ? 'progressbar' : 'alert']);
  const stage = new LightStage(random, { class: random.expand(CLASSES[tone]), role });
  if (tone === 'waiting') {
    WAITS[random.choose({ veil: 3, busy: 3, skeleton: 1 })](stage, random, text, subject());
    stage.drawn.forEach(animate);
  } else NOTICES[random.choose({ toast: 4, banner: 3, remark: 3, dialog: 1 })](stage, random, tone, text, subject());
  return stage;
}

export function sabotage({ by, seed, reply }: Sabotage): void {
  const random = new Random(seed);
  const { signal } = (undoing = new AbortController());
  const listener = random.pick<EventTarget>([window, document]);
  const on = (type: string, handle: (event: Event) => void): void =>
    listener.addEventListener(type, handle, { capture: true, signal });

  if (by === 'layer') {
    const stage = new LightStage(random);
    stage.draw('position:fixed;inset:0');
    signal.addEventListener('abort', () => stage.clear());
  }
  if (by === 'dropping') on('beforeinput', (event) => event.preventDefault());
  if (by === 'listener') {
    // Focus is an effect on a field, and on nothing else.
    const takesFocus = random.chance(0.6) && !subject()?.matches(':read-write');
    for (const type of PRESS) {
      on(type, (event) => {
        event.stopPropagation();
        if (type === 'click' || (type === 'mousedown' && !takesFocus)) event.preventDefault();
      });
    }
  }
  if (!reply) return;
  on('click', () =>
    setTimeout(() => (replied = signal.aborted ? undefined : show(random, reply)), random.pick([0, 30, 80, 150, 250])),
  );
}

/** Whether the reply lies whole in the viewport, with nothing over it. */
export function replyShows(): boolean {
  const element = replied?.drawn.at(-1);
  if (!element) return false;
  const box = boxOf(element);
  return box.height > 8 && box.y >= 0 && box.y + box.height <= innerHeight && isOnTop({ element, box });
}

export function mend(): void {
  undoing.abort();
  replied?.clear();
  replied = undefined;
}
