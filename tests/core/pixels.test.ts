import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareFrames } from '../../src/core/features/scene.js';
import { alignFrames } from '../../src/core/pixels/pair.js';
import { blue, green, pack, red, toPlane } from '../../src/core/pixels/plane.js';
import { resample } from '../../src/core/pixels/resample.js';
import { findSpots } from '../../src/core/pixels/spots.js';
import { paint } from '../support/planes.js';

const CLICK = { type: 'click' } as const;
const channels = (pixel) => [red(pixel), green(pixel), blue(pixel)];
/** Marks of uneven size and place, so that only one shift fits. */
const marks = (by) =>
  Array.from({ length: 240 }, (_, i) => [(i * 53) % 380, ((i * i * 7) % 900) - by, 3 + (i % 9), 2 + (i % 7)]);

test('a changed rectangle is found to the pixel, wherever it lies on the block grid', () => {
  const rectangles = fc.tuple(
    fc.nat(150),
    fc.nat(90),
    fc.integer({ min: 3, max: 50 }),
    fc.integer({ min: 3, max: 25 }),
  );
  fc.assert(
    fc.property(rectangles, ([x, y, width, height]) => {
      const { regions } = compareFrames(paint(203, 117), paint(203, 117, [x, y, width, height]), CLICK);
      expect(regions).toEqual([{ x, y, width, height }]);
    }),
    { seed: 1 },
  );
});

test('a faint tint is a change, and noise of the same strength is not', () => {
  const grey = [0, 0, 64, 64, [200, 200, 200]];
  const noisy = paint(64, 64, grey);
  noisy.data.forEach((value, i) => i % 4 < 3 && (noisy.data[i] = value + ((i >> 2) % 2 ? 6 : -6)));
  expect(compareFrames(paint(64, 64, grey), noisy, CLICK).regions).toEqual([]);
  expect(
    compareFrames(paint(64, 64, grey), paint(64, 64, [0, 0, 64, 64, [194, 194, 194]]), CLICK).regions,
  ).toHaveLength(1);
});

test.each([7, 120, -33])('a scroll of %i px is measured, and only what it brings in is fresh', (by) => {
  const scene = compareFrames(paint(400, 400, ...marks(100)), paint(400, 400, ...marks(100 + by)), CLICK);
  expect(scene.changes.shift).toEqual({ x: 0, y: -by });
  expect(scene.fresh?.height ?? 0).toBeLessThanOrEqual(Math.abs(by) + 8);
});

test('a lone mark on an emptied page is the first spot', () => {
  const { changes } = compareFrames(
    paint(400, 400, ...marks(0)),
    paint(400, 400, [290, 130, 4, 20], [300, 130, 4, 20]),
    CLICK,
  );
  const [{ x, y }] = findSpots(changes, 3);
  expect(Math.hypot(x - 297, y - 140)).toBeLessThan(12);
});

test('resampling keeps a flat colour exactly, at any scale and past the border', () => {
  const byte = fc.nat(255);
  const side = fc.double({ min: 0.5, max: 300, noNaN: true });
  fc.assert(
    fc.property(
      fc.tuple(byte, byte, byte),
      fc.integer({ min: -40, max: 40 }),
      side,
      side,
      (colour, x, width, height) => {
        const { pixels } = resample(toPlane(paint(20, 20, [0, 0, 20, 20, colour])), { x, y: 3.3, width, height }, 9, 5);
        expect(new Set(pixels)).toEqual(new Set([pack(...colour)]));
      },
    ),
    { seed: 2 },
  );
});

test('shrinking averages, and a copy at the same size is exact', () => {
  const plane = toPlane(paint(4, 2, [0, 0, 1, 2, [255, 1, 55]], [2, 0, 2, 2, [10, 20, 30]]));
  const whole = { x: 0, y: 0, width: 4, height: 2 };
  expect([...resample(plane, whole, 2, 1).pixels].map(channels)).toEqual([
    [255, 128, 155],
    [10, 20, 30],
  ]);
  expect(resample(plane, whole, 4, 2).pixels).toEqual(plane.pixels);
});

test('clear pixels count as white, and the frame is left alone, even at an odd offset', () => {
  const data = new Uint8Array(1 + 4 * 4).subarray(1);
  data.set([0, 0, 0, 0, 0, 0, 0, 128, 9, 8, 7, 255, 0, 0, 0, 0]);
  const copy = data.slice();
  expect([...toPlane({ data, width: 2, height: 2 }).pixels].slice(0, 3).map(channels)).toEqual([
    [255, 255, 255],
    [127, 127, 127],
    [9, 8, 7],
  ]);
  expect(data).toEqual(copy);
});

test('a frame at twice the size gives the same plane', () => {
  const halved = toPlane(paint(2560, 1440, [200, 100, 60, 40, [9, 99, 200]]));
  const plain = toPlane(paint(1280, 720, [100, 50, 30, 20, [9, 99, 200]]));
  expect([halved.width, halved.height]).toEqual([1280, 720]);
  expect(halved.pixels.findIndex((pixel, i) => pixel !== plain.pixels[i])).toBe(-1);
});

test('a resized window keeps its content in place, and another pixel ratio is scaled with its point', () => {
  expect(compareFrames(paint(300, 200, [10, 10, 40, 20]), paint(240, 220, [10, 10, 40, 20]), CLICK).regions).toEqual(
    [],
  );
  expect(alignFrames(paint(600, 400), paint(300, 200)).scale).toEqual({ x: 0.5, y: 0.5 });
});

test('a point off the picture is no point', () => {
  expect(compareFrames(paint(50, 50), paint(50, 50), { ...CLICK, x: 1e300, y: -4 }).point).toBeUndefined();
});
