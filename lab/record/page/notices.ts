import type { Rect } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import { at, inkOn, paperAt, part, type Stage } from './stage.js';
import { boxOf, isOnTop, shownElements } from './visible.js';

/** Bad and good news share every shape, so that only words and colours tell them apart. */
export type Tone = 'bad' | 'good';

function hueOf(random: Random, tone: Tone): number {
  if (tone === 'bad') return random.chance(0.85) ? random.int(-14, 8) : random.int(25, 42);
  return random.chance(0.7) ? random.int(110, 165) : random.int(195, 250);
}

function panel(random: Random, tone: Tone): string {
  const hue = hueOf(random, tone);
  const look = random.choose({ pale: 5, solid: 3, dark: tone === 'good' ? 3 : 1.2, card: 1.5 });
  const colours = {
    pale: `background:hsl(${hue} 75% ${random.int(88, 96)}%);color:hsl(${hue} 65% ${random.int(18, 40)}%);border:${random.int(0, 1)}px solid hsl(${hue} 60% 72%)`,
    solid: `background:hsl(${hue} 68% ${random.int(34, 52)}%);color:#fff`,
    dark: 'background:#2b2d31;color:#fff',
    card: `background:#fff;color:#222;border-left:4px solid hsl(${hue} 70% 45%);box-shadow:0 2px 9px #0004`,
  }[look];
  return `${colours};font-size:${random.int(12, 16)}px;line-height:1.4;padding:${random.int(6, 15)}px ${random.int(10, 20)}px;border-radius:${random.int(0, 9)}px;`;
}

const signed = (random: Random, tone: Tone, text: string): string =>
  `${random.chance(0.3) ? random.pick(tone === 'bad' ? ['⚠', '✕', 'ⓘ'] : ['✓', '✔', 'ⓘ']) : ''} ${text}`;

export function toast(stage: Stage, random: Random, tone: Tone, text: string): Rect {
  const margin = random.int(10, 70);
  const across = random.pick([`right:${margin}px`, `right:${margin}px`, `left:${margin}px`, 'left:50%;translate:-50%']);
  const place = `position:fixed;${across};${random.pick(['top', 'bottom'])}:${margin}px;max-width:${random.int(280, 520)}px;`;
  return stage.draw(place + panel(random, tone), signed(random, tone, text));
}

export function banner(stage: Stage, random: Random, tone: Tone, text: string): Rect {
  const anchors = shownElements().filter(
    (shown) =>
      shown.element.matches('h1,h2,h3,form,table,p') && shown.box.y > 0 && shown.box.width > 220 && isOnTop(shown),
  );
  if (anchors.length === 0) return toast(stage, random, tone, text);
  const { element } = random.pick(anchors.slice(0, 3));
  return stage.insert(element, 'beforebegin', part(`margin:8px 0;${panel(random, tone)}`, signed(random, tone, text)));
}

/** A line of text by a field or by the control that was used. */
export function remark(stage: Stage, random: Random, tone: Tone, text: string, used?: HTMLElement): Rect {
  const fields = shownElements().filter(
    (shown) => shown.element.matches('input:read-write,textarea') && isOnTop(shown),
  );
  const anchor =
    used && (used.matches(':read-write') || random.chance(0.4)) ? used : (random.pick(fields)?.element ?? used);
  if (!anchor?.isConnected) return banner(stage, random, tone, text);
  const colour = `hsl(${hueOf(random, tone)} ${random.int(60, 95)}% ${random.int(32, 52)}%)`;
  if (tone === 'bad' && anchor.matches(':read-write') && random.chance(0.6))
    stage.restyle(anchor, `border-color:${colour};`);
  const css = `color:${colour};font-size:${random.int(11, 15)}px;font-weight:${random.pick([400, 400, 600])};`;
  const box = boxOf(anchor);
  // Beside a control in a flex row or a toolbar there is no flow to push.
  if (getComputedStyle(anchor.parentElement ?? anchor).display === 'block') {
    return stage.insert(anchor, 'afterend', part(`${css}margin:4px 0`, text));
  }
  const place = `position:fixed;left:${box.x}px;top:${box.y + box.height + 3}px;padding:2px;`;
  return stage.draw(`${place}${css}background:${paperAt(box.x, box.y + box.height + 8)}`, text);
}

export function dialog(stage: Stage, random: Random, tone: Tone, text: string): Rect {
  stage.draw(`position:fixed;inset:0;background:rgb(0 0 0/${random.int(15, 60)}%)`);
  const colour = random.chance(0.6) ? `hsl(${hueOf(random, tone)} 70% 42%)` : '#222';
  const title = random.pick(
    tone === 'bad' ? ['Error', 'Oops', 'Failed', 'Sorry', ''] : ['Success', 'Done', 'Thank you', ''],
  );
  return stage.draw(
    `position:fixed;left:50%;top:${random.int(20, 50)}%;translate:-50% -50%;width:${random.int(260, 340)}px;padding:22px;background:#fff;color:#333;border-radius:8px`,
    part(`font-size:19px;font-weight:600;margin-bottom:10px;color:${colour}`, title),
    text,
    part(
      'margin:18px 0 0 auto;width:fit-content;padding:7px 18px;background:#2a66d4;color:#fff;border-radius:4px',
      random.pick(['OK', 'Close']),
    ),
  );
}

export function errorPage(stage: Stage, random: Random, title: string, detail: string): Rect {
  const keepsHeader = random.chance(0.3);
  const top = keepsHeader ? random.int(50, 110) : 0;
  const paper = keepsHeader
    ? paperAt(innerWidth / 2, innerHeight - 20)
    : random.pick(['#fff', '#fff', '#f6f7f9', '#202124']);
  const layout = random.pick([
    'padding:10px 8px',
    'padding:20px;text-align:center',
    'padding:14vh 8vw;text-align:center',
    'padding:16vh 24vw',
  ]);
  return stage.draw(
    `${at({ x: 0, y: top, width: innerWidth, height: innerHeight - top })}background:${paper};color:${inkOn(paper)};${layout};font-family:${random.pick(['serif', 'sans-serif', 'inherit'])}`,
    part(`font-size:${random.int(15, 40)}px;font-weight:${random.pick([400, 700])};margin-bottom:16px`, title),
    random.chance(0.7) ? detail : '',
  );
}
