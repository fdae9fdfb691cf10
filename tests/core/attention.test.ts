import { expect, test } from 'vitest';
import { compareFrames } from '../../src/core/features/scene.js';
import { COLD, heatOf } from '../../src/core/heat.js';
import { attentionOf, focusAttention } from '../../src/core/verdict/attention.js';
import { paint } from '../support/planes.js';

function peakRow(fieldAlpha) {
  const after = paint(480, 240, [24, 24, 240, 24], [408, 200, 8, 8]);
  const scene = compareFrames(paint(480, 240), after, { type: 'click' });
  const views = scene.regions.map((rect) => ({
    kind: 'region' as const,
    rect,
    alpha: rect.width > 100 ? fieldAlpha : 1 - fieldAlpha,
    magnitude: 1,
  }));
  const { weights, cols } = attentionOf(scene, views);
  return Math.floor(weights.indexOf(Math.max(...weights)) / cols);
}

test("the peak lies on a wide field or on a clock's digit, whichever the model attends to", () => {
  expect([peakRow(0.8), peakRow(0.2)]).toEqual([1, 8]);
});

const picture = { width: 1200, height: 720 };
const flooded = { rows: 30, cols: 50, weights: Array(1500).fill(1 / 1500), magnitude: Array(1500).fill(1) };

test('a flooded map moves onto the boxes, the first strongest, and the rest goes cold', () => {
  const boxes = [
    { x: 240, y: 48, width: 240, height: 24 },
    { x: 0, y: 696, width: 24, height: 24 },
  ];
  const focused = focusAttention(flooded, boxes, picture);
  const [first, second] = [focused.weights[110], focused.weights[1450]];
  expect(focused.weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1);
  expect(10 * first + second).toBeGreaterThan(0.75);
  expect(first).toBeGreaterThan(second);
  expect(heatOf(focused).filter((heat) => heat > COLD)).toHaveLength(11);
});

test('boxes with no area, or off the picture, leave a map as it is', () => {
  const boxes = [
    { x: 5, y: 5, width: 0, height: 0 },
    { x: 0, y: 900, width: 50, height: 20 },
    { x: NaN, y: 0, width: 9, height: 9 },
  ];
  expect(focusAttention(flooded, boxes, picture)).toBe(flooded);
});
