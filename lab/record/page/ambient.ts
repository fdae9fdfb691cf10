import { area, grow, intersect } from '../../../src/core/pixels/rect.js';
import type { Rect } from '../../../src/core/types.js';
import { Random } from '../../support/random.js';
import { message } from '../messages.js';
import { toast } from './notices.js';
import { anyColour, at, inkOn, paperAt, part, type Stage } from './stage.js';

export type AmbientKind =
  'advert' | 'video' | 'clock' | 'ticker' | 'late-image' | 'old-toast' | 'pointer' | 'status-bar';

/** Something that changes by itself. The seed fixes its place and look; the moment, what it shows. */
export interface Ambient {
  kind: AmbientKind;
  seed: string;
  avoid?: Rect;
}

export function freePlace(random: Random, width: number, height: number, avoid?: Rect): Rect {
  for (let attempt = 0; ; attempt++) {
    const along = (room: number): number =>
      random.pick([random.int(4, 30), room - random.int(4, 40), random.int(0, room)]);
    const rect = { x: along(innerWidth - width), y: along(innerHeight - height), width, height };
    if (!avoid || attempt > 20 || area(intersect(rect, grow(avoid, 12))) === 0) return rect;
  }
}

/** Soft blobs under a little grain, which a small encoder cannot tell from a photograph. */
export function picture(random: Random, { width, height }: Pick<Rect, 'width' | 'height'>): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const hue = random.int(0, 359);
  for (let i = 0; i < 140; i++) {
    const radius = i === 0 ? width + height : random.between(2, (width + height) / (3 + i / 3));
    context.fillStyle = `hsl(${hue + random.int(-70, 70)} ${random.int(5, 70)}% ${random.int(8, 88)}%/${i === 0 ? 100 : 55}%)`;
    context.beginPath();
    context.ellipse(random.int(0, width), random.int(0, height), radius, radius * random.between(0.3, 1), i, 0, 7);
    context.fill();
  }
  canvas.style.cssText = 'position:absolute;inset:0;z-index:-1';
  return canvas;
}

function time(random: Random, moment: number): string {
  const withSeconds = random.chance(0.5);
  const date = new Date(random.int(0, 86_400) * 1000 + moment * (withSeconds ? random.int(1, 9) * 1000 : 60_000));
  return date.toISOString().slice(random.pick([11, 11, 14]) === 14 && withSeconds ? 14 : 11, withSeconds ? 19 : 16);
}

export function drawAmbient(stage: Stage, { kind, seed, avoid }: Ambient, moment: number): Rect[] {
  const fixed = new Random(seed);
  const now = new Random(`${seed} ${moment}`);
  const label = (text: string, width: number): Rect => {
    const place = freePlace(fixed, width, 24, avoid);
    const paper = fixed.chance(0.7) ? paperAt(place.x, place.y) : anyColour(fixed, 40);
    return stage.draw(
      `${at(place)}padding:3px;overflow:hidden;white-space:nowrap;font-size:${fixed.int(11, 16)}px;background:${paper};color:${inkOn(paper)}`,
      text,
    );
  };
  const slot = (): Rect => {
    const [width, height] = fixed.pick([
      [300, 250],
      [728, 90],
      [160, 400],
      [320, 60],
      [200, 200],
      [400, 225],
      [120, 90],
      [240, 135],
    ]);
    return freePlace(fixed, Math.min(width, innerWidth - 20), height, avoid);
  };
  switch (kind) {
    case 'advert': {
      const place = slot();
      const words = part(
        `padding:${fixed.int(8, 30)}px;font-size:${fixed.int(14, 28)}px`,
        message(now, 'advert', false),
      );
      const backdrop = fixed.chance(0.5) ? picture(now, place) : '';
      return [stage.draw(`${at(place)}overflow:hidden;color:#fff;background:${anyColour(now, 55)}`, backdrop, words)];
    }
    case 'video': {
      const place = slot();
      return [stage.draw(at(place), picture(now, place))];
    }
    case 'late-image': {
      const place = slot();
      return [stage.draw(`${at(place)}background:#e9eaec`, moment > 0 ? picture(fixed, place) : '')];
    }
    case 'clock':
      return [label(fixed.expand('{||||Updated |Mon |Ends in |Time: }') + ' ' + time(fixed, moment), 130)];
    case 'ticker': {
      const quote = (): string =>
        `${fixed.expand('{ACME|BTC|EUR|OIL|NDX}')} ${now.between(10, 999).toFixed(2)} ${now.pick('+-'.split(''))}${now.between(0, 4).toFixed(1)}%`;
      return [label([quote(), quote(), quote()].join('  ·  '), fixed.int(150, 380))];
    }
    case 'old-toast': {
      const tone = fixed.chance(0.75) ? 'good' : 'bad';
      const stays = fixed.chance(0.4);
      const text = message(fixed, tone === 'good' ? 'confirmation' : 'failure', false);
      return moment === 0 || stays ? [toast(stage, fixed, tone, text)] : [];
    }
    case 'pointer': {
      const onTarget = avoid && moment > 0 && fixed.chance(0.8);
      const x = onTarget ? avoid.x + avoid.width / 2 : now.int(0, innerWidth);
      const y = onTarget ? avoid.y + avoid.height / 2 : now.int(0, innerHeight);
      const [fill, edge] = fixed.pick([
        ['#000', '#fff'],
        ['#fff', '#000'],
      ]);
      const arrow = part(
        `height:100%;background:${fill};clip-path:polygon(0 0,100% 62%,58% 62%,78% 95%,58% 100%,38% 68%,0 88%)`,
      );
      return [
        grow(
          stage.draw(
            `${at({ x, y, width: 12, height: 19 })}filter:drop-shadow(0 0 .6px ${edge}) drop-shadow(0 0 .6px ${edge})`,
            arrow,
          ),
          2,
        ),
      ];
    }
    case 'status-bar': {
      const paper = fixed.pick(['#fff', '#111', '#2d2d2d', paperAt(9, 9)]);
      const edge = innerWidth < 600 || fixed.chance(0.5) ? 'top' : 'bottom';
      return [
        stage.draw(
          `position:fixed;left:0;right:0;${edge}:0;padding:4px 16px;display:flex;justify-content:space-between;font-size:12px;background:${paper};color:${inkOn(paper)}`,
          part('', time(fixed, moment)),
          part('', `${now.between(0, 90).toFixed(1)}K/s ${now.pick(['▂▄▆', '▂▄', '▂▄▆█'])} ${fixed.int(9, 99)}%`),
        ),
      ];
    }
  }
}
