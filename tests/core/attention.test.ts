import { expect, test } from 'vitest';
import { compareFrames } from '../../src/core/features/scene.js';
import { attentionOf } from '../../src/core/verdict/attention.js';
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
