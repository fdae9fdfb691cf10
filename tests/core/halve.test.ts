import fc from 'fast-check';
import { expect, test } from 'vitest';
import { halve, reduce } from '../../src/core/pixels/plane.js';

test('halving gives the same pixels as the plain reduction', () => {
  const pixel = fc.oneof(fc.constant(-1), fc.integer());
  const side = fc.integer({ min: 2, max: 7 });
  fc.assert(
    fc.property(side, side, fc.array(pixel, { minLength: 49, maxLength: 49 }), (width, height, values) => {
      const plane = { pixels: Int32Array.from(values.slice(0, width * height)), width, height };
      expect(halve(plane)).toEqual(reduce(plane, 2));
    }),
    { seed: 1 },
  );
});
