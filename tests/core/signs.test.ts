import { expect, test } from 'vitest';
import { namingOf } from '../../src/core/features/naming.js';
import { compareFrames } from '../../src/core/features/scene.js';
import { soughtOf } from '../../src/core/features/sought.js';
import { toPlane } from '../../src/core/pixels/plane.js';
import { findRings } from '../../src/core/pixels/rings.js';
import { readIntent } from '../../src/core/text/intent.js';
import { toWords } from '../../src/core/text/words.js';
import { rarities, styleOf } from '../../src/core/reading/style.js';
import { paint } from '../support/planes.js';

const ring = (x, y, radius) =>
  Array.from({ length: 200 }, (_, i) => [
    Math.round(x + radius * Math.cos(i)),
    Math.round(y + radius * Math.sin(i)),
    2,
    2,
  ]);

test('a ring is found, and a solid square or a long bar is not', () => {
  const after = paint(400, 300, ...ring(200, 150, 14), [40, 40, 28, 28], [40, 250, 200, 12]);
  const scene = compareFrames(paint(400, 300), after, { type: 'click' });
  expect(findRings(scene.after, scene.changes, 5).map(({ rect }) => rect)).toEqual([
    { x: 186, y: 136, width: 30, height: 30 },
  ]);
});

test('red words on a pale panel stand out from black ones on the page', () => {
  const strokes = (y, colour) => Array.from({ length: 30 }, (_, i) => [20 + 4 * i, y, 2, 12, colour]);
  const rows = [10, 40, 70, 100, 130];
  const page = paint(
    200,
    160,
    [0, 120, 200, 40, [253, 232, 232]],
    ...rows.flatMap((y) => strokes(y, y < 120 ? [0, 0, 0] : [190, 20, 20])),
  );
  const styles = rows.map((y) => styleOf(toPlane(page), { x: 20, y, width: 120, height: 12 }));
  expect(styles[0]).toMatchObject({ plainness: 1, paperHue: 'grey', inkHue: 'grey' });
  expect(styles[4]).toMatchObject({ plainness: 1, paperHue: 'red', inkHue: 'red' });
  expect(rarities(styles).map(({ rarePaper }) => rarePaper)).toEqual([0.5, 0.5, 0.5, 0.5, 1]);
});

test('like elements are told apart by a word, a number, or their place in a row of links', () => {
  const naming = (line, target, x = 10) =>
    namingOf(toWords(line), { x: 0, y: 0, width: 200, height: 10 }, soughtOf(readIntent({ type: 'click', target })), {
      x,
      y: 5,
    });
  expect(naming('hide properties', 'hide properties link').weakestWord).toBe(1);
  expect(naming('wiki properties', 'hide properties link').weakestWord).toBe(0);
  expect(naming('ticket 12', 'Ticket 15').otherNumber).toBe(1);
  expect(naming('ticket 15', 'Ticket 15').otherNumber).toBe(0);
  expect(naming('login preferences about', 'About link', 185).besidePoint).toBe(0);
  expect(naming('login preferences about', 'About link', 20).besidePoint).toBe(1);
});
