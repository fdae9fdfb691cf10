import type { Rect } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import { anyColour, at, inkOn, paperAt, part, type Stage } from './stage.js';
import { boxOf, isOnTop, ownText, shownElements } from './visible.js';

const CENTRED = 'display:flex;align-items:center;justify-content:center;gap:10px;';

function spinner(random: Random, size: number): HTMLElement {
  const colour = random.chance(0.4) ? '#888' : anyColour(random);
  const thickness = Math.max(2, size / random.int(7, 14));
  const disc = `flex:none;box-sizing:border-box;width:${size}px;height:${size}px;border-radius:50%;rotate:${random.int(0, 359)}deg;`;
  const hollow = (inner: number): string => `radial-gradient(closest-side,#0000 ${inner}%,#000 ${inner + 4}%)`;
  switch (random.choose({ ring: 3, arc: 3, spokes: 2, fade: 1, dots: 1.5, bar: 0.7, orbit: 1.2, logo: 1.2 })) {
    case 'ring':
      return part(`${disc}border:${thickness}px solid #8884;border-top-color:${colour}`);
    case 'arc':
      return part(
        `${disc}background:conic-gradient(${colour} ${random.int(25, 85)}%,#0000 0);mask:${hollow(random.int(68, 82))}`,
      );
    case 'spokes':
      return part(
        `${disc}background:conic-gradient(#8882,${colour});mask:${hollow(45)} intersect,repeating-conic-gradient(#000 0 14deg,#0000 0 ${random.pick([30, 45])}deg)`,
      );
    case 'fade':
      return part(`${disc}background:conic-gradient(#0000,${colour});mask:${hollow(72)}`);
    case 'dots': {
      const dot = `width:${size / 3}px;height:${size / 3}px;border-radius:50%;background:${colour};`;
      return part(
        `display:flex;gap:${size / 6}px`,
        ...[1, 2, 3].map(() => part(`${dot}opacity:${random.between(0.3, 1)}`)),
      );
    }
    case 'orbit':
      return part(
        `${disc}background:conic-gradient(#8881,${colour});mask:${hollow(66)} intersect,repeating-conic-gradient(#000 0 24deg,#0000 0 45deg)`,
      );
    case 'logo': {
      const corners = Array.from({ length: random.int(4, 7) }, () => `${random.int(0, 100)}% ${random.int(0, 100)}%`);
      const outline = random.chance(0.5)
        ? `clip-path:polygon(${corners.join()})`
        : `border-radius:${random.int(5, 50)}%`;
      return part(
        `width:${size}px;height:${size}px;background:linear-gradient(${colour},${anyColour(random)});${outline}`,
      );
    }
    case 'bar':
      return part(
        `width:${size * 5}px;height:5px;background:linear-gradient(90deg,${colour} ${random.int(15, 80)}%,#8884 0)`,
      );
  }
}

/** The part of the page that an app would replace while it loads. */
function contentArea(random: Random): Rect {
  const areas = shownElements().filter(
    ({ box }) => box.width > innerWidth * 0.45 && box.height > innerHeight * 0.45 && (box.y > 20 || box.x > 100),
  );
  const top = random.int(45, 120);
  const { x, y, width } = areas.length > 0 ? random.pick(areas.slice(0, 4)).box : { x: 0, y: top, width: innerWidth };
  return { x, y: Math.max(y, 0), width, height: innerHeight - Math.max(y, 0) };
}

function waitingSign(random: Random, words: string): (Node | string)[] {
  const sign = random.choose({ spinner: 5, both: 3, words: 1.5 });
  return [sign === 'words' ? '' : spinner(random, random.int(18, 56)), sign === 'spinner' ? '' : words];
}

export function veil(stage: Stage, random: Random, words: string): Rect {
  const area = random.chance(0.5) ? contentArea(random) : { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const [shade, ink] = random.pick([
    ['#fffb', '#333'],
    ['#fffd', '#333'],
    ['#0007', '#fff'],
  ]);
  const boxed = random.chance(0.3)
    ? 'padding:22px;border-radius:9px;background:#fff;color:#333;box-shadow:0 1px 8px #0004;'
    : '';
  const sign = part(
    `${CENTRED}flex-direction:${random.pick(['row', 'column'])};${boxed}`,
    ...waitingSign(random, words),
  );
  return stage.draw(`${at(area)}${CENTRED}background:${shade};color:${ink}`, sign);
}

export function emptied(stage: Stage, random: Random, words: string): Rect {
  const area = contentArea(random);
  const paper = paperAt(area.x + 4, area.y + area.height / 2);
  return stage.draw(
    `${at(area)}${CENTRED}flex-direction:column;padding-bottom:${random.int(0, 45)}vh;background:${paper};color:${inkOn(paper)}`,
    ...(random.chance(0.85) ? waitingSign(random, words) : []),
  );
}

export function blank(stage: Stage, random: Random, words: string): Rect {
  const paper = random.pick(['#fff', '#fff', '#f5f5f5', '#111', paperAt(innerWidth / 2, innerHeight - 9)]);
  const sign = random.chance(0.35) ? waitingSign(random, words) : [];
  // On a phone the status bar stays.
  const top = random.pick([0, 0, random.int(24, 90)]);
  return stage.draw(`position:fixed;inset:${top}px 0 0;${CENTRED}background:${paper};color:${inkOn(paper)}`, ...sign);
}

export function skeleton(stage: Stage, random: Random): Rect {
  const area = contentArea(random);
  const bone = `background:rgb(128 128 ${random.int(128, 145)}/${random.int(12, 30)}%);border-radius:${random.int(2, 8)}px;`;
  const thickness = random.int(10, 22);
  const line = (): HTMLElement => part(`${bone}height:${thickness}px;width:${random.int(35, 100)}%;margin:0 0 12px`);
  const picture = random.pick([
    '',
    'height:110px;margin-bottom:12px',
    'width:44px;height:44px;border-radius:50%;margin-bottom:9px',
  ]);
  const cards = Array.from({ length: random.int(1, 9) }, () => part('', part(bone + picture), line(), line(), line()));
  return stage.draw(
    `${at(area)}display:grid;grid-template-columns:repeat(${random.pick([1, 1, 2, 3])},1fr);align-content:start;gap:22px;padding:24px;overflow:hidden;background:${paperAt(area.x + 4, area.y + area.height / 2)}`,
    ...cards,
  );
}

/** A small sign in the control that was used, beside it, or in a free place. */
export function busy(stage: Stage, random: Random, words: string, used?: HTMLElement): Rect {
  const box = used?.isConnected ? boxOf(used) : undefined;
  if (box && box.width > 60 && box.height > 22 && box.height < 70 && random.chance(0.5)) {
    const paper = paperAt(box.x + box.width / 2, box.y + box.height / 2);
    return stage.draw(
      `${at({ x: box.x + 3, y: box.y + 3, width: box.width - 6, height: box.height - 6 })}${CENTRED}gap:5px;white-space:nowrap;background:${paper};color:${inkOn(paper)}`,
      spinner(random, 16),
      box.width > words.length * 8 + 24 ? words : '',
    );
  }
  const texts = shownElements().filter((shown) => ownText(shown.element) && isOnTop(shown));
  const near = box ?? random.pick(texts)?.box ?? { x: 99, y: 99, width: 0, height: 0 };
  const x = Math.min(near.x + random.int(0, near.width + 80), innerWidth - 120);
  const y = Math.min(near.y + near.height + random.int(4, 110), innerHeight - 70);
  const paper = paperAt(x, y);
  return stage.draw(
    `position:fixed;left:${x}px;top:${y}px;${CENTRED}padding:10px;background:${paper};color:${inkOn(paper)}`,
    ...waitingSign(random, words),
  );
}
