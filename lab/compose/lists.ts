// Steps on a table or on cards whose rows all have the same buttons. A walk through an app meets few of them.
import { centre, grow } from '../../src/core/pixels/rect.js';
import type { Action, Frame, Rect } from '../../src/core/types.js';
import type { LabelledStep } from '../../src/node/labelled-steps.js';
import { COMMANDS, wordingOf, type Concept } from '../live/wording.js';
import type { Target } from '../record/scene.js';
import { nameInRow, nameTarget } from '../samples/wording.js';
import { Random } from '../support/random.js';
import { Canvas, fontOf, GREY, inkOn, lettering } from './canvas.js';
import { unitOf, type Drawn } from './composites.js';
import { chooseTheme, drawControl, type Theme } from './controls.js';
import { drawCount } from './drills.js';
import { drawNotice, drawRevealed } from './notices.js';
import { freePlace, type Sitting } from './sitting.js';

const LANGUAGES = { en: 9, zh: 2, ja: 2, ko: 1, ru: 1, de: 0.5, es: 0.5, fr: 0.5 };

interface Item {
  title: string;
  /** Its part of the list. */
  cell: Rect;
  buttons: { concept: Concept; label: string; box: Rect }[];
}

interface List {
  panel: Rect;
  theme: Theme;
  isTable: boolean;
  items: Item[];
}

async function layOut(sitting: Sitting, language: string): Promise<List | undefined> {
  const { random, unit, before } = sitting;
  const { labels, things, people } = wordingOf(language);
  const isTable = random.chance(0.6);
  const font = fontOf(random, unit * random.int(12, 16));
  const concepts = [...new Set(Array.from({ length: random.int(1, 3) }, () => random.pick(COMMANDS)))];
  const masks = await Promise.all(concepts.map((concept) => lettering(labels[concept][0], font, 2000)));
  const [gap, height] = [random.int(6, 14), random.int(24, 34)].map((length) => Math.round(unit * length));
  const widths = masks.map(({ width }) => width + 2 * gap);
  const span = widths.reduce((sum, width) => sum + width + gap, 0);
  const pool = random.chance(0.7) ? things : people;
  const titles = [...new Set(Array.from({ length: random.int(2, 6) }, () => random.pick(pool)))];
  const columns = isTable ? 1 : random.int(1, 3);
  const cell = {
    width: Math.round(isTable ? span + unit * random.int(260, 620) : Math.max(span + 2 * gap, 250 * unit)),
    height: Math.round(height + unit * (isTable ? random.int(6, 26) : random.int(46, 100))),
  };
  const size = { width: columns * cell.width, height: Math.ceil(titles.length / columns) * cell.height };
  const panel = freePlace(sitting, size.width, size.height);
  if (!panel || panel.width < size.width || panel.height < size.height || titles.length < 2) return undefined;

  const items = titles.map((title, i): Item => {
    const corner = { x: panel.x + (i % columns) * cell.width, y: panel.y + Math.floor(i / columns) * cell.height };
    const y = corner.y + Math.round(isTable ? (cell.height - height) / 2 : cell.height - height - gap);
    let x = corner.x + (isTable ? cell.width - span : gap);
    const buttons = concepts.map((concept, k) => {
      const box = { x, y, width: widths[k], height };
      x += widths[k] + gap;
      return { concept, label: labels[concept][0], box };
    });
    return { title, cell: { ...corner, ...cell }, buttons };
  });
  return { panel, theme: chooseTheme(random, before.paperOf(panel), font, unit), isTable, items };
}

async function drawList(canvas: Canvas, { panel, theme, isTable, items }: List): Promise<void> {
  canvas.fill(panel, theme.paper);
  for (const { title, cell, buttons } of items) {
    canvas.outline(isTable ? cell : grow(cell, -3), GREY, { opacity: 0.25 });
    const words = await lettering(title, theme.font, 16 * theme.size);
    const y = isTable ? centre(cell).y - words.height / 2 : cell.y + 12;
    canvas.stamp(words, { x: cell.x + 12, y }, inkOn(theme.paper));
    for (const { label, box } of buttons) await drawControl(canvas, 'button', box, theme, { on: false, text: label });
  }
}

/** What the click on a button of `hit` brings about. Gives its place. */
async function drawEffect(sitting: Sitting, list: List, hit: Item): Promise<Rect | undefined> {
  const { after, random, box, language } = sitting;
  const effect = random.choose({ relabelled: 2, removed: 1.5, notice: 3, revealed: 1, count: 2 });
  if (effect === 'notice') return drawNotice(sitting, 'good');
  if (effect === 'revealed') return drawRevealed(sitting);
  if (effect === 'count') return drawCount(sitting, list.theme, true);
  if (effect === 'relabelled') {
    after.fill(grow(box!, 2), list.theme.paper);
    const text = wordingOf(language!).labels[random.pick(COMMANDS)][0].slice(0, Math.floor(box!.width / 10));
    await drawControl(after, 'button', box!, list.theme, { on: false, text: `${text}✓` });
    return box;
  }
  const titles = list.items.filter((item) => item !== hit).map(({ title }) => title);
  await drawList(after, { ...list, items: titles.map((title, i) => ({ ...list.items[i], title })) });
  return hit.cell;
}

/** There is none when the frame has no room for it. */
export async function drawListStep(backdrop: LabelledStep, frame: Frame, seed: string): Promise<Drawn | undefined> {
  const random = new Random(seed);
  const language = random.choose(LANGUAGES);
  const canvases = { before: new Canvas(frame), after: new Canvas(frame) };
  const sitting: Sitting = { ...canvases, random, language, unit: unitOf(frame), keepClear: [] };
  const list = await layOut(sitting, language);
  if (!list) return undefined;
  for (const canvas of Object.values(canvases)) await drawList(canvas, list);
  const hit = random.pick(list.items);
  const button = random.pick(hit.buttons);
  const effect = await drawEffect({ ...sitting, box: button.box, keepClear: [list.panel] }, list, hit);
  if (!effect) return undefined;

  const slip = random.choose({ none: 5, row: 3, button: hit.buttons.length > 1 ? 2.5 : 0 });
  const item = slip === 'row' ? random.pick(list.items.filter((other) => other !== hit)) : hit;
  const { concept, label } = slip === 'button' ? random.pick(hit.buttons.filter((other) => other !== button)) : button;
  // Agents also use a synonym, or English for a foreign label.
  const name = random.chance(0.8) ? label : random.pick(wordingOf(random.pick([language, 'en'])).labels[concept]);
  const target: Target = { role: 'button', name, written: true, context: item.title, box: button.box };
  const namesRow = slip === 'row' || random.chance(slip === 'none' ? 0.65 : 0.3);
  const { x, y, width, height } = button.box;
  const action: Action = {
    type: 'click',
    ...centre(button.box),
    ...(random.chance(0.35) && { box: [x, y, width, height] as const }),
    target: (namesRow ? nameInRow : nameTarget)(random, target, { ...frame, language }),
  };
  const step: LabelledStep = {
    ...backdrop,
    id: seed,
    label: slip === 'none' ? 'success' : 'wrong-target',
    action,
    task: undefined,
    tags: [`list-${slip}`],
    fields: { effect: [effect] },
  };
  return { step, before: canvases.before.frame, after: canvases.after.frame };
}
