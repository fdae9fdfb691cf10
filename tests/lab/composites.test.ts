import { expect, test } from 'vitest';
import { drawComposite, planComposites } from '../../lab/compose/composites.js';
import { targetsOf } from '../../lab/prepare/targets.js';
import { paint } from '../support/planes.js';

const tick = { x: 300, y: 200, width: 14, height: 14 };
const step = { id: 'a', label: 'success', action: { type: 'click', x: 80, y: 60 }, fields: { effect: [tick] } };
const frames = () => ({ before: paint(800, 500), after: paint(800, 500, [tick.x, tick.y, 14, 14, [1, 2, 3]]) });
const pixelAt = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];

test('a good step keeps its effect among the distractors, a dead one loses it, and the frames given stay as they are', async () => {
  const given = frames();
  for (let i = 0; i < 12; i++) {
    const draw = (kind) => drawComposite({ step, ...given }, 1, { kind, seed: `${i}` });
    const [good, dead] = [await draw('distracted'), await draw('dead')];
    // A late advert pushes the effect down with the page.
    const down = good.step.tags.includes('pushed') ? good.step.fields.noise[0].height : 0;
    expect([good.step.label, pixelAt(good.after, 307, 207 + down)]).toEqual(['success', [1, 2, 3]]);
    expect(dead.step.label).toBe('no-op');
    expect(pixelAt(dead.after, 307, 207)).not.toEqual([1, 2, 3]);
  }
  expect(Buffer.compare(given.after.data, frames().after.data)).toBe(0);
  expect(Buffer.compare(given.before.data, frames().before.data)).toBe(0);
});

test('nothing is drawn on a failure, or on an action that may rightly change nothing', () => {
  expect(planComposites(step, 3, 0)).toHaveLength(3);
  expect(planComposites({ ...step, label: 'wrong-target' }, 3, 0)).toEqual([]);
  expect(planComposites({ ...step, action: { type: 'wait' } }, 3, 0)).toEqual([]);
});

test('a drawn error marks the line that it lies on, and an error that the app gave marks none', () => {
  const lines = [tick, { ...tick, y: 20 }].map((box) => ({ kind: 'new', box }));
  const errors = (tags) =>
    targetsOf({ ...step, label: 'page-error', tags }, { views: [], lines }, 1).lineSigns.map(([, error]) => error);
  expect(errors(['error-toast'])).toEqual([1, 0]);
  expect(errors(['real'])).toEqual([NaN, NaN]);
});
