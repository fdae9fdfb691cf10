import { expect, test } from 'vitest';
import { BLOCK, findChanges, FRESH, SAME } from '../../src/core/pixels/changes.js';
import { blue, green, pack, red, type Plane } from '../../src/core/pixels/plane.js';
import { resample } from '../../src/core/pixels/resample.js';
import { findBlobs } from '../../src/core/reading/blobs.js';

let seed = 18;
const below = (count: number) => (seed = (seed * 48_271) % 2_147_483_647) % count;
const WHITE = pack(255, 255, 255);

function planeOf(width: number, height: number, pixelAt: (x: number, y: number) => number): Plane {
  const pixels = Int32Array.from({ length: width * height }, (_, i) => pixelAt(i % width, Math.floor(i / width)));
  return { pixels, width, height };
}
const noise = (width: number, height: number) => planeOf(width, height, () => pack(below(256), below(256), below(256)));

test('at any size, exactly the block that holds two strongly changed pixels is fresh', () => {
  for (let round = 0; round < 300; round++) {
    const before = noise(1 + below(40), 2 + below(40));
    const [x, y] = [below(before.width), 2 * below(before.height >> 1)];
    const flipped = 0x80 << (8 * below(3));
    const after = { ...before, pixels: before.pixels.slice() };
    for (const row of [y, y + 1]) after.pixels[row * before.width + x] ^= flipped;
    const { kinds, cols } = findChanges({ before, after });
    const block = Math.floor(y / BLOCK) * cols + Math.floor(x / BLOCK);
    expect([...kinds]).toEqual([...kinds].map((_, i) => (i === block ? FRESH : SAME)));
  }
});

test.each([
  [3, SAME],
  [4, FRESH],
  [-4, FRESH],
])('a tint of %i levels in one channel, also in partial blocks', (tint, kind) => {
  for (const channel of [0, 1, 2]) {
    const before = planeOf(19, 11, () => pack(100, 100, 100));
    const after = planeOf(19, 11, () => pack(100, 100, 100) + (tint << (8 * channel)));
    expect([...findChanges({ before, after }).kinds]).toEqual(new Array(6).fill(kind));
  }
});

test('resampling at the same scale crops, and repeats the edge past it', () => {
  for (let round = 0; round < 100; round++) {
    const source = noise(1 + below(30), 1 + below(30));
    const rect = { x: below(40) - 10, y: below(40) - 10, width: 1 + below(30), height: 1 + below(30) };
    const within = (at: number, size: number) => Math.min(Math.max(at, 0), size - 1);
    expect(resample(source, rect, rect.width, rect.height)).toEqual(
      planeOf(
        rect.width,
        rect.height,
        (x, y) => source.pixels[within(rect.y + y, source.height) * source.width + within(rect.x + x, source.width)],
      ),
    );
  }
});

test('resampling to half the size gives the mean of four pixels', () => {
  const source = noise(22, 14);
  const { pixels } = resample(source, { x: 0, y: 0, width: 22, height: 14 }, 11, 7);
  pixels.forEach((pixel, i) => {
    const corner = 44 * Math.floor(i / 11) + 2 * (i % 11);
    for (const channel of [red, green, blue]) {
      const sum = [0, 1, 22, 23].reduce((total, by) => total + channel(source.pixels[corner + by]), 0);
      expect(Math.abs(channel(pixel) - sum / 4)).toBeLessThanOrEqual(1);
    }
  });
});

test('a mark is found where it is, wherever it and the window lie to the vectors and blocks', () => {
  for (let round = 0; round < 200; round++) {
    const mark = { x: 12 + below(40), y: 12 + below(20), width: 2 + below(9), height: 2 + below(9) };
    const isInk = (x: number, y: number) =>
      x >= mark.x && x < mark.x + mark.width && y >= mark.y && y < mark.y + mark.height;
    const plane = planeOf(75, 55, (x, y) => (isInk(x, y) ? pack(0, 0, 0) : WHITE));
    const [x, y] = [below(11), below(11)];
    const window = { x, y, width: mark.x + mark.width + 1 + below(9) - x, height: 50 - y };
    expect(findBlobs(plane, window)).toEqual([{ ...mark, contrast: 255 }]);
  }
});
