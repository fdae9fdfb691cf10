import { expect, test } from 'vitest';
import { compareFrames } from '../../src/core/features/scene.js';
import { soughtOf } from '../../src/core/features/sought.js';
import { searchNumbers } from '../../src/core/features/search.js';
import { agreementOf } from '../../src/core/features/word-numbers.js';
import { fullnessOf } from '../../src/core/pixels/ink.js';
import { toPlane } from '../../src/core/pixels/plane.js';
import { readIntent } from '../../src/core/text/intent.js';
import { toWords } from '../../src/core/text/words.js';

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

const HIT = { x: 100, y: 100, width: 40, height: 12 };
const OTHER = { x: 300, y: 200, width: 42, height: 12 };

async function search(target, writtenOnOther) {
  const action = { type: 'click', x: 120, y: 106, target } as const;
  const scene = compareFrames(screen(HIT, OTHER), screen(HIT, OTHER, { ...OTHER, y: 300 }), action);
  const sought = soughtOf(readIntent(action));
  const words = toWords('cancel');
  const own = { kind: 'aimed-at', box: HIT, words, agreement: agreementOf(words, sought) };
  let linesRead = 0;
  const read = async (strips) => strips.map(() => (linesRead++, { text: writtenOnOther, confidence: 1 }));
  const { doubtful, alike } = await searchNumbers(scene, sought, [own], read);
  return { doubtful, alike, linesRead };
}

test('a label that the hit element lacks is looked for nearby, and only then', async () => {
  expect(await search('Delete button', 'delete')).toEqual({ doubtful: 1, alike: 1, linesRead: 1 });
  expect(await search('Delete button', 'zoning')).toEqual({ doubtful: 1, alike: 0, linesRead: 1 });
  expect(await search('Cancel button', 'delete')).toEqual({ doubtful: 0, alike: 0, linesRead: 0 });
  expect(await search('the first result', 'delete')).toEqual({ doubtful: 0, alike: 0, linesRead: 0 });
});

test('a page with only its header is empty in its body', () => {
  const header = { x: 0, y: 0, width: 640, height: 32 };
  expect(fullnessOf(toPlane(screen(header)))).toEqual({ ink: 0.08, inkInBody: 0, faintInBody: 0, emptyRows: 1 });
  expect(fullnessOf(toPlane(screen({ ...header, height: 400 })))).toMatchObject({ inkInBody: 1, emptyRows: 0 });
});
