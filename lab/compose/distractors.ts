// Changes that are no effect of the action. Each gives the places that it drew on.
import sharp from 'sharp';
import { around, bottom, centre, grow } from '../../src/core/pixels/rect.js';
import type { Rect } from '../../src/core/types.js';
import { message } from '../record/messages.js';
import { anyColour, BLACK, fontOf, GREY, hsl, inkOn, lettering, shape, WHITE, type Canvas } from './canvas.js';
import { freePlace, type Sitting } from './sitting.js';

type Distractor = (sitting: Sitting) => Rect[] | Promise<Rect[]>;

const POINTERS = {
  arrow: 'M8 6V84L27 66L40 95L53 89L40 62H66Z',
  hand: 'M28 10Q35 0 42 10V38L78 46Q86 50 84 62L76 94H36L12 60Q14 48 28 58Z',
  beam: 'M12 6H48V12H33V88H48V94H12V88H27V12H12Z',
};
const HINTS =
  '{{Open|Edit|Delete|Show|Hide|Insert|Copy|Share|Add|View|Close|Search|Sort|Click to see} {the |this |||}{item|details|link|menu|settings|list|row|image|table|history|options}{||| (Ctrl+K)| in a new tab| for this entry}|More|Help|Bold|Back|Refresh}';
const LONG_HINTS =
  '{Click to|Click here to|Use this to|Press Enter to|You can|Drag to} {mark|move|copy|archive|rename|confirm|export|pin} {this|the selected|your|each} {order|entry|payment|message|file|task}{| for later| and tell its owner| once it has been checked| in a new window}';

const pointer: Distractor = async ({ before, after, random, unit, point }) => {
  const [fill, edge] = random.pick([
    [BLACK, WHITE],
    [WHITE, BLACK],
  ]);
  const side = unit * random.int(16, 26);
  const draw = async (
    canvas: Canvas,
    at = { x: random.int(0, after.bounds.width), y: random.int(0, after.bounds.height) },
  ): Promise<Rect> => {
    const outline = POINTERS[random.choose({ arrow: 5, hand: 2, beam: 1 })];
    canvas.stamp(await shape(`<path d="${outline}" stroke="#000" stroke-width="11"/>`, side), at, edge);
    return canvas.stamp(await shape(`<path d="${outline}"/>`, side), at, fill);
  };
  return [await draw(before), await draw(after, point && { x: point.x - 2, y: point.y - 2 })];
};

/** Not at the point, where a caret would show that a click focused a field. */
const caret: Distractor = (sitting) => {
  const { before, after, random, unit } = sitting;
  const place = freePlace(sitting, Math.ceil(unit), unit * random.int(11, 20));
  return place ? [random.pick([before, after]).fill(place, inkOn(after.paperOf(place)))] : [];
};

const clock: Distractor = async (sitting) => {
  const { before, after, random, unit } = sitting;
  const font = fontOf(random, unit * random.int(10, 16));
  const [hour, minute, step] = [random.int(0, 23), random.int(10, 49), random.pick([1, 1, 1, 2, 7])];
  const form = random.expand('{H:M|H:M|H:M PM|Dec 4 H:M|Tue H:M|H:05:M|0:M / 3:40|Updated H:M|M seconds ago|M.4 KB/s}');
  const masks = await Promise.all(
    [minute, minute + step].map((now) =>
      lettering(form.replace('H:', `${hour}:`).replace(/\bM\b/, `${now}`), font, 400 * unit),
    ),
  );
  const place = freePlace(sitting, masks[1].width + 14, masks[1].height + 8);
  if (!place) return [];
  const paper = after.paperOf(place);
  return [before, after].map((canvas, i) => {
    canvas.fill(place, paper);
    canvas.stamp(masks[i], { x: place.x + 4, y: place.y + 4 }, inkOn(paper));
    return place;
  });
};

const advert: Distractor = async (sitting) => {
  const { before, after, random, unit } = sitting;
  const [width, height] = random.pick([
    [300, 250],
    [728, 90],
    [160, 500],
    [320, 50],
    [200, 200],
    [420, 236],
    [100, 100],
    [240, 70],
  ]);
  const place = freePlace(sitting, width * unit, height * unit);
  if (!place) return [];
  await drawAdverts(sitting, place, [before, after]);
  return [place];
};

/** Another on each canvas. */
async function drawAdverts({ random, unit }: Sitting, place: Rect, canvases: Canvas[]): Promise<void> {
  const [pictured, worded] = random.pick([
    [true, false],
    [true, true],
    [false, true],
  ]);
  const font = fontOf(random, unit * random.int(12, 26));
  for (const canvas of canvases) {
    const [hue, cells] = [random.int(0, 359), random.int(3, 24)];
    const coarse = Array.from({ length: cells * cells }, () => [
      ...hsl(hue + random.int(-60, 60), random.int(5, 70), random.int(10, 85)),
      255,
    ]);
    const picture = sharp(Uint8Array.from(coarse.flat()), { raw: { width: cells, height: cells, channels: 4 } });
    if (pictured)
      canvas.paste(await picture.resize(place.width, place.height, { fit: 'fill' }).raw().toBuffer(), place);
    else canvas.fill(place, hsl(hue, random.int(30, 90), random.pick([30, 45, 60, 88])));
    if (!worded) continue;
    const words = await lettering(message(random, 'advert', false), font, place.width - 16);
    if (words.height < place.height)
      canvas.stamp(
        words,
        { x: place.x + 8, y: place.y + (place.height - words.height) / 2 },
        inkOn(canvas.paperOf(place)),
      );
  }
}

/** A late advert that takes its room in the page's flow, and pushes the rest down. */
export async function pushDown(sitting: Sitting): Promise<Rect> {
  const { after, random, unit } = sitting;
  const { data, width, height } = after.frame;
  const gap = {
    x: 0,
    y: random.pick([0, random.int(0, height / 4)]),
    width,
    height: Math.round(Math.min(unit * random.int(50, 200), height / 3)),
  };
  const paper = after.paperOf(gap);
  data.copyWithin(4 * width * bottom(gap), 4 * width * gap.y);
  after.fill(gap, paper);
  const margin = Math.round(width * random.pick([0, random.between(0.02, 0.25)]));
  await drawAdverts(sitting, grow(gap, -margin, -4), [after]);
  return gap;
}

/** An agent's marks, which fade or move from the last element that it used to this one. */
const marks: Distractor = (sitting) => {
  const { before, after, random, unit, box } = sitting;
  const colour = random.chance(0.6) ? hsl(24, 100, 58) : anyColour(random);
  const arm = random.chance(0.7) ? unit * random.int(4, 12) : Infinity;
  const last = random.chance(0.3) ? box : freePlace(sitting, unit * random.int(14, 220), unit * random.int(14, 36));
  return (
    [
      [before, last],
      [after, box],
    ] as const
  ).flatMap(([canvas, rect]) => {
    const style = { thickness: unit * random.int(1, 3), opacity: Math.min(random.between(0.3, 1.4), 1), arm };
    return rect && random.chance(0.75) ? canvas.outline(grow(rect, unit * random.int(1, 5)), colour, style) : [];
  });
};

const hover: Distractor = (sitting) => {
  const { before, after, random, unit, box } = sitting;
  const style = { opacity: random.between(0.05, 0.2), radius: unit * random.int(0, 8) };
  const left = random.chance(0.5) && freePlace(sitting, unit * random.int(24, 300), unit * random.int(20, 40));
  return [...(box ? [after.fill(box, GREY, style)] : []), ...(left ? [before.fill(left, GREY, style)] : [])];
};

const tooltip: Distractor = async (sitting) => {
  const { before, after, random, unit, box } = sitting;
  const words = await lettering(
    random.expand(random.pick([HINTS, LONG_HINTS])),
    fontOf(random, unit * random.int(11, 15)),
    unit * random.int(150, 260),
  );
  const size = grow({ x: 0, y: 0, ...words }, 8 * unit, 6 * unit);
  // It either opens by the element, or was left open by the last one and closes.
  const opens = box && random.chance(0.6);
  const y = box && random.pick([box.y - size.height / 2 - 6, bottom(box) + size.height / 2 + 6]);
  const place = opens
    ? around({ x: centre(box).x, y: y ?? 0 }, size.width, size.height)
    : freePlace(sitting, size.width, size.height);
  if (!place) return [];
  const [canvas, paper] = [opens ? after : before, random.pick([BLACK, BLACK, hsl(0, 0, 35), hsl(56, 90, 92), WHITE])];
  canvas.fill(grow(place, 1), GREY, { radius: 4 });
  canvas.fill(place, paper, { radius: 4 });
  canvas.stamp(words, { x: place.x + 8 * unit, y: place.y + 6 * unit }, inkOn(paper));
  return [place];
};

/** One that overlays the page for a moment, as on a phone or a Mac. */
const scrollBar: Distractor = ({ before, after, random, unit }) => {
  const { width, height } = after.bounds;
  const bar = {
    x: width - 8 * unit,
    y: random.int(0, height * 0.6),
    width: 5 * unit,
    height: random.int(40, height * 0.4),
  };
  return [random.pick([before, before, after]).fill(bar, GREY, { opacity: random.between(0.3, 0.9), radius: 3 })];
};

/** The line in a browser's corner that tells where the link under the pointer leads. */
const linkAddress: Distractor = async ({ before, after, random, unit }) => {
  const address = random.expand(
    'https://{www.|}{example|shop|news|docs}.{com|org}/{item|wiki|search|help}/{index.html|4821|a?id=77}',
  );
  const words = await lettering(address, fontOf(random, 12 * unit), 600 * unit);
  const canvas = random.pick([before, after]);
  const place = { x: 0, y: canvas.bounds.height - words.height - 8, width: words.width + 12, height: words.height + 8 };
  canvas.fill(place, hsl(220, 10, 88));
  canvas.stamp(words, { x: 5, y: place.y + 4 }, hsl(0, 0, 30));
  return [place];
};

const DISTRACTORS = { pointer, caret, clock, advert, marks, hover, tooltip, scrollBar, linkAddress };
const WEIGHTS = {
  pointer: 4,
  caret: 1.5,
  clock: 4,
  advert: 4,
  marks: 3,
  hover: 2,
  tooltip: 3,
  scrollBar: 1,
  linkAddress: 0.6,
};

/** Draws up to `count` different ones. */
export async function distract(sitting: Sitting, count: number): Promise<Rect[]> {
  const drawn: Rect[] = [];
  for (const kind of new Set(Array.from({ length: count }, () => sitting.random.choose(WEIGHTS)))) {
    drawn.push(...(await DISTRACTORS[kind](sitting)));
  }
  return drawn;
}
