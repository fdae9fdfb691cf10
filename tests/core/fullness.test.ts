import { expect, test } from 'vitest';
import { fullnessOf } from '../../src/core/pixels/ink.js';
import { toPlane } from '../../src/core/pixels/plane.js';

/** A white screen with upright strokes, which pass for text, in each box. */
function screen(...boxes) {
  const [width, height] = [640, 400];
  const data = new Uint8Array(width * height * 4).fill(255);
  for (const box of boxes) {
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let x = box.x; x < box.x + box.width; x += 4) data.fill(0, (y * width + x) * 4, (y * width + x) * 4 + 3);
    }
  }
  return { data, width, height };
}

test('a page with only its header is empty in its body', () => {
  const header = { x: 0, y: 0, width: 640, height: 32 };
  expect(fullnessOf(toPlane(screen(header)))).toEqual({ ink: 0.08, inkInBody: 0, faintInBody: 0, emptyRows: 1 });
  expect(fullnessOf(toPlane(screen({ ...header, height: 400 })))).toMatchObject({ inkInBody: 1, emptyRows: 0 });
});
