import { around, bottom, centre, grow } from '../../src/core/pixels/rect.js';
import type { Point, Rect } from '../../src/core/types.js';
import { wordingOf } from '../live/wording.js';
import { message, writtenMessage } from '../record/messages.js';
import type { Random } from '../support/random.js';
import { anyColour, BLACK, fontOf, GREY, hsl, inkOn, lettering, shape, WHITE, type Colour } from './canvas.js';
import type { Sitting } from './sitting.js';

function spinnerOutline(random: Random): string {
  const count = random.pick([8, 8, 10, 12]);
  const round = (mark: string): string =>
    Array.from(
      { length: count },
      (_, i) => `<g opacity="${0.2 + (0.8 * i) / count}" transform="rotate(${(360 * i) / count} 50 50)">${mark}</g>`,
    ).join('');
  const circle = `<circle cx="50" cy="50" r="42" fill="none" stroke="#000" stroke-width="${random.int(6, 15)}"`;
  const arc = `${circle} stroke-linecap="round" stroke-dasharray="${random.int(60, 220)} 300"/>`;
  const outlines = {
    arc,
    ring: `${circle} opacity="${random.between(0.12, 0.3)}"/>${arc}`,
    spokes: round('<rect x="46" y="2" width="8" height="26" rx="4"/>'),
    beads: round('<circle cx="50" cy="11" r="9"/>'),
    dots: [15, 50, 85].map((x) => `<circle cx="${x}" cy="50" r="12" opacity="${random.between(0.3, 1)}"/>`).join(''),
  };
  const kind = random.choose({ arc: 3, ring: 3, spokes: 2, beads: 1.5, dots: 1 });
  return `<g transform="rotate(${kind === 'dots' ? 0 : random.int(0, 359)} 50 50)">${outlines[kind]}</g>`;
}

/** An app's own mark, which many show in place of a spinner. */
function emblemOutline(random: Random): string {
  const petals = random.int(1, 6);
  const corners = Array.from(
    { length: random.int(3, 6) },
    () => `${random.int(25, 75)},${random.int(0, petals > 2 ? 45 : 100)}`,
  );
  const petal = `<polygon points="${corners.join(' ')}" stroke="#000" stroke-width="${random.int(4, 14)}" stroke-linejoin="round"`;
  return Array.from({ length: petals }, (_, i) => `${petal} transform="rotate(${(360 * i) / petals} 50 50)"/>`).join(
    '',
  );
}

/** A spinner, words, or both, on a patch of `paper`. */
async function drawSign({ after, random, unit, language = 'en' }: Sitting, at: Point, paper?: Colour): Promise<Rect> {
  const sign = random.choose({ spinner: 6, both: 3, words: 1 });
  const spinner = await shape(spinnerOutline(random), unit * random.int(16, 52));
  const words = await lettering(
    language === 'en'
      ? message(random, 'waiting', false)
      : writtenMessage(random, 'waiting', false, wordingOf(language).messages),
    fontOf(random, unit * random.int(12, 18)),
    300 * unit,
  );
  const parts = { spinner: [spinner], both: [spinner, words], words: [words] }[sign];
  const gap = 12 * unit;
  const place = around(
    at,
    Math.max(...parts.map(({ width }) => width)),
    parts.reduce((sum, { height }) => sum + height + gap, -gap),
  );
  if (paper) after.fill(grow(place, gap), paper, { radius: 8 });
  const ink = inkOn(after.paperOf(grow(place, gap)));
  let y = place.y;
  for (const part of parts) {
    after.stamp(
      part,
      { x: at.x - part.width / 2, y },
      part === words ? ink : random.pick([ink, GREY, anyColour(random)]),
    );
    y += part.height + gap;
  }
  return place;
}

function drawSkeleton({ after, random, unit }: Sitting, body: Rect): void {
  const style = { opacity: random.between(0.08, 0.28), radius: unit * random.int(2, 10) };
  const [columns, thickness, gap] = [random.pick([1, 1, 2, 3, 4]), unit * random.int(9, 24), unit * random.int(10, 24)];
  const width = (body.width - gap) / columns - gap;
  const picture = unit * random.pick([0, 44, 110, 170]);
  const end = body.y + body.height * random.between(0.4, 1);
  for (let y = body.y + gap; y < end; y += picture + 3 * thickness + 5 * gap) {
    for (let x = body.x + gap; x < body.x + body.width - width / 2; x += width + gap) {
      after.fill({ x, y, width: picture > 50 * unit ? width : picture, height: picture }, GREY, style);
      for (let line = 0; line < 3; line++) {
        after.fill(
          {
            x,
            y: y + picture + gap + line * (thickness + gap),
            width: width * random.between(0.35, 1),
            height: thickness,
          },
          GREY,
          style,
        );
      }
    }
  }
}

/** Makes the after frame look as if it were still loading. Gives the place that shows it. */
export async function drawWaiting(sitting: Sitting): Promise<Rect> {
  const { after, random, unit, box } = sitting;
  const { width, height } = after.bounds;
  const form = random.choose({ busy: 3, veil: 1.5, emptied: 3, skeleton: 2, splash: 1.2, blank: 1 });
  if (form === 'busy') {
    const near =
      box && random.chance(0.4) ? { x: centre(box).x, y: bottom(box) + random.int(30, 120) * unit } : undefined;
    const { x, y } = near ?? {
      x: width * random.pick([0.5, random.between(0.2, 0.8)]),
      y: height * random.between(0.2, 0.8),
    };
    const at = { x: Math.min(Math.max(x, 60 * unit), width - 60 * unit), y: Math.min(y, height - 60 * unit) };
    return drawSign(
      sitting,
      at,
      random.chance(0.8) ? after.paperOf(around(at, 120, 120)) : hsl(0, 0, random.pick([15, 30, 100])),
    );
  }
  if (form === 'veil') {
    after.fill(after.bounds, random.pick([WHITE, BLACK]), { opacity: random.between(0.35, 0.85) });
    return drawSign(sitting, centre(after.bounds), random.chance(0.4) ? WHITE : undefined);
  }

  // Bars stay while the body loads: the system's and the browser's, and unless the whole page is gone, the app's.
  const whole = form === 'splash' || form === 'blank';
  const top = height * (whole ? random.pick([0, 0.035, 0.035, 0.13]) : random.between(0.06, 0.26));
  const foot = height * (whole ? random.pick([0, 0.02]) : random.pick([0, 0, 0.04, 0.09]));
  const left = width > height && !whole ? width * random.pick([0, 0, 0.06, 0.15, 0.22]) : 0;
  const body = { x: left, y: top, width: width - left, height: height - top - foot };
  const ownPaper = after.paperOf(body);
  const paper = random.pick([
    ownPaper,
    ownPaper,
    WHITE,
    form === 'splash' ? anyColour(random) : hsl(0, 0, random.pick([0, 8, 96])),
  ]);
  after.fill(body, paper);
  const middle = { x: centre(body).x, y: top + body.height * random.between(0.15, 0.55) };
  if (form === 'skeleton') drawSkeleton(sitting, body);
  const sign = form === 'emptied' && random.choose({ spinner: 5, emblem: 3.5, none: 1.5 });
  if (sign === 'spinner') await drawSign(sitting, middle);
  if (sign === 'emblem') {
    const emblem = await shape(emblemOutline(random), unit * random.int(30, 100));
    after.stamp(emblem, around(random.pick([middle, centre(body)]), emblem.width, emblem.height), anyColour(random));
  }
  if (form === 'splash') {
    const side = unit * random.int(50, 130);
    const logo = around(centre(body), side, side);
    const colour = anyColour(random);
    after.fill(logo, colour, { radius: side * random.between(0.1, 0.5) });
    const letter = await lettering(random.int(10, 35).toString(36).toUpperCase(), fontOf(random, side * 0.6), side);
    after.stamp(letter, around(centre(logo), letter.width, letter.height), inkOn(colour));
  }
  return body;
}
