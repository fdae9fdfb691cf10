import { around, bottom, centre, grow } from '../../src/core/pixels/rect.js';
import type { Rect } from '../../src/core/types.js';
import { wordingOf } from '../live/wording.js';
import { message, writtenMessage } from '../record/messages.js';
import type { Random } from '../support/random.js';
import { BLACK, fontOf, GREY, hsl, inkOn, lettering, WHITE, type Colour } from './canvas.js';
import { refusal } from './refusals.js';
import type { Sitting } from './sitting.js';

/** Bad and good news share every shape, so that only words and colours tell them apart. */
export type Tone = 'bad' | 'good';

function wordsOf(random: Random, tone: Tone, language: string): string {
  if (language !== 'en' || random.chance(0.25))
    return writtenMessage(random, tone === 'good' ? 'confirmation' : 'failure', false, wordingOf(language).messages);
  if (tone === 'good') return message(random, 'confirmation', false);
  return (random.chance(0.5) && refusal(random)) || message(random, random.pick(['failure', 'validation']), false);
}

function coloursOf(random: Random, hue: number): { paper: Colour; ink: Colour; edge: Colour } {
  const strong = hsl(hue, random.int(55, 90), random.int(35, 52));
  return {
    pale: {
      paper: hsl(hue, 80, random.int(88, 97)),
      ink: random.pick([hsl(hue, 65, 28), BLACK]),
      edge: hsl(hue, 60, 75),
    },
    solid: { paper: strong, ink: WHITE, edge: strong },
    dark: { paper: hsl(220, 5, random.int(10, 28)), ink: WHITE, edge: BLACK },
    card: { paper: WHITE, ink: random.pick([BLACK, strong]), edge: random.pick([GREY, strong]) },
  }[random.choose({ pale: 5, solid: 3, dark: 2, card: 2 })];
}

/** Draws a toast, a banner, a dialog, or a line by the control that was used. Gives its place. */
export async function drawNotice({ after, random, unit, box, language = 'en' }: Sitting, tone: Tone): Promise<Rect> {
  const { width, height } = after.bounds;
  const hue = tone === 'bad' ? random.pick([0, 0, 0, 355, 350, 6, 32]) : random.pick([120, 140, 150, 160, 210, 220]);
  const font = fontOf(random, unit * random.int(11, 16));
  const words = await lettering(
    wordsOf(random, tone, language),
    font,
    Math.min(unit * random.int(260, 560), width - 60),
  );
  const form = random.choose({ toast: 3, banner: 2, remark: 4, dialog: 1 });

  if (form === 'remark') {
    const by =
      box && random.chance(0.6)
        ? { x: box.x, y: bottom(box) + 6 * unit }
        : { x: random.int(0, width * 0.6), y: random.int(60, height) };
    const place = {
      ...words,
      x: Math.max(6, Math.min(by.x, width - words.width - 6)),
      y: Math.min(by.y, height - words.height - 8),
    };
    const paper = after.paperOf(grow(place, 10));
    after.fill(grow(place, 10, 4), paper);
    return after.stamp(words, place, hsl(hue, random.int(60, 95), inkOn(paper) === BLACK ? random.int(32, 52) : 72));
  }

  const size = grow({ ...words, x: 0, y: 0 }, unit * random.int(10, 24), unit * random.int(7, 16));
  const margin = unit * random.int(8, 70);
  const middle = {
    x: Math.max(size.width / 2, random.pick([margin + size.width / 2, width / 2, width - margin - size.width / 2])),
    y: random.pick([margin + size.height / 2, height - margin - size.height / 2]),
  };
  const panel = {
    toast: around(middle, size.width, size.height),
    banner: around(
      { x: width / 2, y: random.int(size.height, height / 2) },
      Math.max(size.width, width * random.between(0.4, 1)),
      size.height,
    ),
    dialog: around(
      { x: width / 2, y: height * random.between(0.25, 0.5) },
      size.width + 30 * unit,
      size.height + 70 * unit,
    ),
  }[form];
  const { paper, ink, edge } = form === 'dialog' ? { paper: WHITE, ink: BLACK, edge: GREY } : coloursOf(random, hue);
  if (form === 'dialog' && random.chance(0.7)) after.fill(after.bounds, BLACK, { opacity: random.between(0.15, 0.6) });
  const radius = unit * random.int(0, 10);
  after.fill(grow(panel, 1), edge, { radius });
  after.fill(panel, paper, { radius });
  after.stamp(words, { x: panel.x - size.x, y: centre(panel).y - words.height / 2 }, ink);
  return panel;
}

/** A word or two that a control reveals. It is set as plainly as "Loading" often is, and is a success. */
export async function drawRevealed({ after, random, unit, box, language = 'en' }: Sitting): Promise<Rect> {
  const { labels, things } = wordingOf(language);
  const text = random.pick(random.chance(0.8) ? Object.values(labels).flat() : things);
  const words = await lettering(text, fontOf(random, unit * random.int(12, 20)), unit * 300);
  const { width, height } = after.bounds;
  const x = box ? box.x + unit * random.int(-10, 40) : random.int(0, width / 2);
  const y = box ? bottom(box) + unit * random.int(10, 70) : random.int(60, height / 2);
  const place = {
    ...words,
    x: Math.max(6, Math.min(x, width - words.width - 6)),
    y: Math.min(y, height - words.height - 8),
  };
  const paper = after.paperOf(grow(place, 10));
  after.fill(grow(place, 10, 4), paper);
  return after.stamp(words, place, inkOn(paper));
}
