// Steps on a few controls that are drawn over any frame. The smallest effects are rare in a walk through an app, and
// here each comes with the dead click and the miss that differ least from it.
import { centre, distanceTo, grow } from '../../src/core/pixels/rect.js';
import type { Action, Frame, Rect } from '../../src/core/types.js';
import type { LabelledStep } from '../../src/node/labelled-steps.js';
import { describeTarget, nameTarget } from '../samples/wording.js';
import { Random } from '../support/random.js';
import { anyColour, Canvas, fontOf, inkOn, lettering } from './canvas.js';
import { unitOf, type Drawn } from './composites.js';
import { chooseTheme, drawControl, type ControlKind, type ControlState, type Theme } from './controls.js';
import { distract } from './distractors.js';
import { freePlace, type Sitting } from './sitting.js';

const NAMES = {
  setting:
    '{Enable|Show|Allow|Send|Keep|Use|Remember|Hide|||} {alerts|drafts|history|cookies|previews|receipts|updates|captions|backups|weekly digest|my address|gift wrap|dark theme|express delivery|comments}',
  field: '{Name|City|Quantity|Title|Amount|Coupon|Phone|Subject|Company|Street|Notes|Search|Guests|Zip code}',
  button: '{Add to cart|Add to bag|Like|Buy|Vote|Follow|Save|Add|Upvote|Compare|Reserve|Mark unread|Bookmark}',
};

interface Row {
  name: string;
  rect: Rect;
  state: ControlState;
}

/** A number far from the button that raises it: in a badge, or among words. Gives its place. */
export async function drawCount(sitting: Sitting, { font }: Theme, rises: boolean): Promise<Rect | undefined> {
  const { before, after, random } = sitting;
  const form = random.expand('{#|#|#|Cart (#)|Cart #|# items|# likes|Saved: #|Basket: #}');
  const count = random.pick([random.int(0, 9), random.int(0, 9), random.int(10, 240)]);
  const masks = await Promise.all(
    [count, count + Number(rises)].map((n) => lettering(form.replace('#', `${n}`), font, 400)),
  );
  const place = freePlace(sitting, masks[1].width + 12, masks[1].height + 10);
  if (!place) return undefined;
  const paper = after.paperOf(place);
  const badge = form === '#' && random.chance(0.8) ? anyColour(random) : paper;
  [before, after].forEach((canvas, i) => {
    canvas.fill(grow(place, 6), paper);
    canvas.fill(place, badge, { radius: place.height });
    canvas.stamp(masks[i], { x: place.x + 6, y: place.y + 5 }, inkOn(badge));
  });
  return place;
}

/** There is none when the frame has no room for it. */
export async function drawDrill(backdrop: LabelledStep, frame: Frame, seed: string): Promise<Drawn | undefined> {
  const random = new Random(seed);
  const unit = unitOf(frame);
  const sitting: Sitting = { before: new Canvas(frame), after: new Canvas(frame), random, unit, keepClear: [] };
  const kind: ControlKind = random.choose({ checkbox: 4, radio: 1, switch: 1.2, field: 3, button: 3 });
  const wide = kind === 'field' || kind === 'button';
  const pitch = Math.round(unit * (wide ? random.int(38, 56) : random.int(23, 44)));
  const count = random.int(1, 4);
  const panel = freePlace(sitting, 330 * unit, count * pitch + 20);
  if (!panel) return undefined;
  const theme = chooseTheme(random, sitting.before.paperOf(panel), fontOf(random, unit * random.int(12, 16)), unit);
  const [width, height] = wide
    ? [Math.round(unit * random.int(120, 200)), Math.round(unit * random.int(24, 34))]
    : (kind === 'switch' ? [2.3, 1.25] : [1, 1]).map((side) => Math.round(side * theme.size));
  const labelFirst = kind === 'field' || (!wide && random.chance(kind === 'switch' ? 0.6 : 0.12));
  const names = new Set(Array.from({ length: count }, () => random.expand(NAMES[wide ? kind : 'setting'])));
  const rows = [...names].map((name, i): Row => ({
    name,
    rect: {
      x: labelFirst ? panel.x + panel.width - width - 10 : panel.x + 12,
      y: panel.y + 12 + i * pitch,
      width,
      height,
    },
    state: {
      on: !wide && kind !== 'radio' && random.chance(0.4),
      text: kind === 'button' ? name : kind === 'field' ? random.expand('{|||Lisbo|1|24|Sam|draft}') : '',
    },
  }));
  const meant = random.pick(rows);
  const others = rows.filter((row) => row !== meant);
  const label = random.choose({
    success: 5,
    'no-op': 3.5,
    'wrong-target': others.length > 0 && kind !== 'button' ? 1.2 : 0,
  });
  const hit = label === 'wrong-target' ? random.pick(others) : meant;
  const typed = random.expand('{n|x|5|0|a|7|42|Oslo|Ada Park|spring sale}');
  const focused = random.chance(kind === 'field' ? 0.7 : 0.3);
  const touched = { ...hit.state, focused, hovered: random.chance(0.6) };
  const changed =
    kind === 'field'
      ? { text: `${hit.state.text}${typed}`, on: focused && random.chance(0.5) }
      : { on: !wide && !hit.state.on };
  // A dead click may leave no trace at all, or the pointer and the focus may have been there already.
  const [first, last] = [
    random.chance(0.25) ? touched : hit.state,
    label === 'no-op' ? touched : { ...touched, ...changed },
  ];

  for (const [canvas, state] of [
    [sitting.before, first],
    [sitting.after, last],
  ] as const) {
    canvas.fill(panel, theme.paper);
    for (const row of rows) {
      await drawControl(canvas, kind, row.rect, theme, row === hit ? state : row.state);
      if (kind === 'button') continue;
      const words = await lettering(row.name, theme.font, 2000);
      const x = labelFirst ? panel.x + 10 : row.rect.x + width + theme.size / 2;
      canvas.stamp(words, { x, y: centre(row.rect).y - words.height / 2 }, inkOn(theme.paper));
    }
  }
  sitting.keepClear.push(panel);
  const effect = kind === 'button' ? await drawCount(sitting, theme, label === 'success') : hit.rect;
  if (!effect) return undefined;

  const form = random.choose({ point: 2, words: 3, both: 5 });
  // With words and a point, the agent may have aimed at the wrong row, or the page may have given the wrong one its input.
  const aimed = form === 'both' && random.chance(0.6) ? hit : meant;
  const target = {
    role: kind === 'switch' ? 'checkbox' : kind,
    name: meant.name,
    written: true,
    context: '',
    box: meant.rect,
  } as const;
  const action: Action = {
    ...(kind === 'field' ? { type: 'type', text: typed } : { type: 'click' }),
    ...(form !== 'words' && centre(aimed.rect)),
    ...(form !== 'words' && random.chance(0.4) && { box: [aimed.rect.x, aimed.rect.y, width, height] as const }),
    ...(form !== 'point' && { target: (hit === meant ? describeTarget : nameTarget)(random, target, frame) }),
  };
  sitting.keepClear.push(effect);
  // Without a box, no further hover style is drawn over the control.
  const noise = await distract({ ...sitting, point: centre(hit.rect) }, random.pick([0, 1, 1, 2]));
  const fields = {
    effect: label === 'no-op' ? [] : [effect],
    noise: noise.filter((rect) => distanceTo(centre(hit.rect), rect) > 4),
  };
  const step = { ...backdrop, id: seed, label, action, task: undefined, tags: [`drill-${kind}`], fields };
  return { step, before: sitting.before.frame, after: sitting.after.frame };
}
