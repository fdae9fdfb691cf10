import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareFrames } from '../../src/core/features/scene.js';
import { regionsOf } from '../../src/core/verdict/attention.js';
import { createWatcher } from '../../src/core/watch/watcher.js';
import { paint } from '../support/planes.js';

const seeded = { seed: 9, numRuns: 25 };
const between = (min, max) => fc.integer({ min, max });
const mark = fc.tuple(between(0, 90), between(0, 50), between(10, 30), between(10, 30));
const times = (numbers, by) => numbers.map((value) => value * by);
const clickOn = ([x, y, width, height]) => ({
  type: 'click' as const,
  x: x + width / 2,
  y: y + height / 2,
  box: [x, y, width, height] as const,
});
const sidesOf = ({ x, y, width, height }) => [x, y, width, height];
const near = (numbers) => numbers.map((value) => expect.closeTo(value, 6));

test("a point and a box stay on their element, whatever the two frames' pixel ratios", () => {
  fc.assert(
    fc.property(mark, between(1, 3), between(1, 3), (box, from, to) => {
      const [before, after] = [from, to].map((ratio) => paint(120 * ratio, 80 * ratio, times(box, ratio)));
      const scene = compareFrames(before, after, clickOn(times(box, from)));
      const coarser = times(box, Math.min(from, to));
      const { x, y } = clickOn(coarser);
      expect([scene.point.x, scene.point.y, ...sidesOf(scene.box)]).toEqual(near([x, y, ...coarser]));
    }),
    seeded,
  );
});

test('they keep their place when the window is resized', () => {
  fc.assert(
    fc.property(mark, between(130, 400), (box, width) => {
      const scene = compareFrames(paint(120, 80, box), paint(width, 80, box), clickOn(box));
      expect([sidesOf(scene.box), scene.regions]).toEqual([near(box), []]);
    }),
    seeded,
  );
});

test('a region is given in pixels of the after picture, though a large picture is judged at half its size', () => {
  const [width, height] = [2000, 1200];
  const before = paint(width, height);
  fc.assert(
    fc.property(mark, (small) => {
      const box = times(small, 14);
      const after = paint(width, height, box);
      const scene = compareFrames(before, after, clickOn(box));
      const views = scene.regions.map((rect) => ({ kind: 'region', rect, alpha: 1 }));
      expect(sidesOf(scene.box)).toEqual(times(box, 0.5));
      expect(regionsOf(scene, views, after).map(sidesOf)).toEqual([box]);
    }),
    { ...seeded, numRuns: 5 },
  );
});

test("a watcher gives the critic the picture's pixels for CSS pixels, at any zoom", async () => {
  await fc.assert(
    fc.asyncProperty(mark, fc.constantFrom(0.5, 1, 1.25, 2, 3), async (box, ratio) => {
      const picture = paint(120 * ratio, 80 * ratio);
      const shot = { picture, width: picture.width, height: picture.height, viewport: { width: 120, height: 80 } };
      const seen = new Promise((resolve) => {
        const critic = { threshold: 0.5, score: async ({ action }) => (resolve(action), Promise.reject(new Error())) };
        const platform = { capture: async () => shot, compare: async () => [] };
        createWatcher(critic, platform, { observeMs: 0, patienceMs: 0 })
          .step(clickOn(box), () => {})
          .catch(resolve);
      });
      expect(await seen).toEqual(clickOn(times(box, ratio)));
    }),
    { ...seeded, numRuns: 10 },
  );
});
