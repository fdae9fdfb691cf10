import { centre, grow, right } from '../../src/core/pixels/rect.js';
import type { Rect } from '../../src/core/types.js';
import type { Random } from '../support/random.js';
import { anyColour, GREY, hsl, inkOn, lettering, shape, WHITE, type Canvas, type Colour } from './canvas.js';

export type ControlKind = 'checkbox' | 'radio' | 'switch' | 'field' | 'button';

/** What all controls of one page share. */
export interface Theme {
  paper: Colour;
  accent: Colour;
  font: string;
  /** A checkbox's side. */
  size: number;
  radius: number;
  /** Whether a control that is on is filled with the accent, or only marked. */
  filled: boolean;
}

export interface ControlState {
  on?: boolean;
  /** A field's value, or a button's label. */
  text?: string;
  hovered?: boolean;
  focused?: boolean;
}

export function chooseTheme(random: Random, paper: Colour, font: string, unit: number): Theme {
  const accent = random.pick([
    hsl(212, 100, 50),
    hsl(212, 100, 50),
    anyColour(random),
    anyColour(random),
    inkOn(paper),
  ]);
  const size = Math.round(unit * random.pick([11, 13, 13, 13, 14, 16, 16, 18, 20]));
  return { paper, accent, font, size, radius: unit * random.int(0, 5), filled: random.chance(0.75) };
}

const TICK = '<path d="M20 52L42 74L80 28" fill="none" stroke="#000" stroke-width="15"/>';

export async function drawControl(
  canvas: Canvas,
  kind: ControlKind,
  rect: Rect,
  theme: Theme,
  state: ControlState,
): Promise<void> {
  const { paper, accent, font, filled } = theme;
  const radius = kind === 'radio' || kind === 'switch' ? rect.height : theme.radius;
  const solid = kind === 'button' ? filled : kind === 'switch' || (state.on && filled && kind === 'checkbox');
  const inside = solid ? (kind === 'switch' && !state.on ? hsl(0, 0, 72) : accent) : paper;
  if (state.focused) canvas.fill(grow(rect, filled ? 3 : 1), accent, { radius: radius + 2, opacity: filled ? 0.3 : 1 });
  canvas.fill(rect, solid ? inside : state.on || state.focused ? accent : GREY, { radius });
  canvas.fill(grow(rect, -1), inside, { radius });

  if (kind === 'checkbox' && state.on)
    canvas.stamp(await shape(TICK, rect.height), rect, solid ? inkOn(accent) : accent);
  if (kind === 'radio' && state.on) canvas.fill(grow(rect, -Math.round(rect.height / 4.5)), accent, { radius });
  if (kind === 'switch') {
    const knob = { ...rect, x: state.on ? right(rect) - rect.height : rect.x, width: rect.height };
    canvas.fill(grow(knob, -2), WHITE, { radius });
  }
  let end = rect.x + 7;
  if (state.text) {
    const words = await lettering(state.text, font, 2000);
    const x = kind === 'button' ? centre(rect).x - words.width / 2 : end;
    end = x + canvas.stamp(words, { x, y: centre(rect).y - words.height / 2 }, inkOn(inside)).width + 1;
  }
  if (kind === 'field' && state.on)
    canvas.fill({ x: end, y: rect.y + 5, width: 1, height: rect.height - 10 }, inkOn(paper));
  if (state.hovered && kind !== 'field') canvas.fill(rect, solid ? inkOn(WHITE) : accent, { radius, opacity: 0.15 });
}
