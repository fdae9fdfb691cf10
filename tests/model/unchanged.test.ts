import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { compareFrames } from '../../src/core/features/scene.js';
import { encloses, grow, scaleRect } from '../../src/core/pixels/rect.js';
import { loadCritic } from '../../src/node/index.js';
import { OPEN_SETTINGS, screen } from '../support/screens.js';

const critic = await loadCritic();
afterAll(() => critic.close());

const [WIDTH, HEIGHT] = [800, 500];
const INKS = ['#111', '#c00', '#2563eb', '#6b7280', '#15803d'];
const text = (x, y, words, fill, size = 13) =>
  `<text x="${x}" y="${y}" fill="${fill}" font-size="${size}" font-family="sans-serif">${words}</text>`;
const ledger = ({ count = 3, isTicked = false, tint = '#fff' } = {}) =>
  sharp(
    Buffer.from(`<svg width="${WIDTH}" height="${HEIGHT}"><rect width="100%" height="100%" fill="#fff"/>
      <rect width="100%" height="45" fill="#7c2d92"/>${text(20, 29, 'Ledger', '#fff', 18)}
      <rect x="15" y="355" width="600" height="26" fill="${tint}"/>
      ${Array.from({ length: 12 }, (_, row) => text(20, 73 + 27 * row, `Invoice ${row * 37} of the spring quarter, paid by transfer`, INKS[row % 5])).join('')}
      <rect x="651" y="101" width="100" height="35" rx="5" fill="#dc2626"/>${text(675, 123, 'Delete', '#fff')}
      ${text(660, 200, `Cart ${count}`, '#111')}
      <rect x="660.5" y="240.5" width="13" height="13" fill="none" stroke="#555"/>
      ${isTicked ? '<path d="M663 247l3 3 5-6" fill="none" stroke="#111" stroke-width="1.6"/>' : ''}</svg>`),
  ).png();

const SAVED = {
  'as JPEG 70': (picture) => picture.jpeg({ quality: 70 }),
  'as JPEG 45': (picture) => picture.jpeg({ quality: 45 }),
  'as WebP': (picture) => picture.webp({ quality: 75 }),
  'a pixel short at the right': (picture) => picture.extract({ left: 0, top: 0, width: WIDTH - 1, height: HEIGHT }),
  'a pixel short at the top left': (picture) =>
    picture.extract({ left: 1, top: 1, width: WIDTH - 1, height: HEIGHT - 1 }),
  'a pixel larger all round': (picture) => picture.extend({ left: 1, top: 1, right: 1, bottom: 1 }),
  'stretched by two pixels': (picture) => picture.resize(WIDTH + 2, HEIGHT + 2, { fit: 'fill' }),
  'at twice the size': (picture) => picture.resize(2 * WIDTH),
  'at twice the size, as JPEG': (picture) => picture.resize(2 * WIDTH).jpeg({ quality: 70 }),
  'at three times the size': (picture) => picture.resize(3 * WIDTH),
  'at 1.25 times the size': (picture) => picture.resize(1.25 * WIDTH),
};

async function frameOf(picture, save = (same) => same) {
  const saved = await save(sharp(await picture.toBuffer())).toBuffer();
  const { data, info } = await sharp(saved).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
const plain = await frameOf(ledger());
const DELETE = { type: 'click', target: 'Delete button' } as const;

describe.each(Object.entries(SAVED))('a screen saved %s', (_how, save) => {
  test('is a no-op against itself, either way round', async () => {
    const saved = await frameOf(ledger(), save);
    for (const frames of [
      { before: plain, after: saved },
      { before: saved, after: plain },
    ]) {
      expect(await critic.score({ ...frames, action: DELETE })).toMatchObject({ outcome: 'no-op', regions: [] });
    }
  });

  test.each([
    ['one digit', { count: 4 }, { x: 685, y: 188, width: 15, height: 14 }],
    ['a tick', { isTicked: true }, { x: 660, y: 240, width: 14, height: 14 }],
    ['a tinted row', { tint: '#dbeafe' }, { x: 15, y: 355, width: 600, height: 26 }],
  ])('still shows %s, and nothing else', async (_what, change, place) => {
    const { regions, after } = compareFrames(plain, await frameOf(ledger(change), save), DELETE);
    const near = scaleRect(grow(place, 16), after.width / WIDTH);
    expect(regions).not.toEqual([]);
    expect(regions.filter((region) => !encloses(near, region))).toEqual([]);
  });
});

test('the point follows the before frame when that is cropped', async () => {
  const after = await frameOf(ledger(), (picture) => picture.extract({ left: 9, top: 0, width: 791, height: HEIGHT }));
  expect(compareFrames(plain, after, { ...DELETE, x: 700, y: 120 }).point).toEqual({ x: 691, y: 120 });
});

test("a phone's frame and a desktop's are never judged surely, and the reason says why", async () => {
  const after = await frameOf(screen().png(), (picture) => picture.resize(390, 844, { position: 'left' }));
  expect(await critic.score({ before: plain, after, action: DELETE })).toMatchObject({
    sure: false,
    reason: expect.stringContaining('cannot be aligned (800×500 and 390×844)'),
  });
});

test('a page that grew longer is still aligned', async () => {
  const before = await frameOf(screen().png());
  const after = await frameOf(screen({ dialog: true }).png(), (picture) =>
    picture.extend({ bottom: 500, background: '#fff' }),
  );
  expect(compareFrames(before, after, OPEN_SETTINGS).isAligned).toBe(true);
});

test('a wait succeeds on a finished page, changed or not, and fails on a blank one', async () => {
  const blank = { ...plain, data: new Uint8Array(plain.data.length).fill(255) };
  const outcomeOf = async (before, after) => (await critic.score({ before, after, action: { type: 'wait' } })).outcome;
  expect(await outcomeOf(plain, plain)).toBe('success');
  expect(await outcomeOf(blank, plain)).toBe('success');
  expect(await outcomeOf(plain, await frameOf(ledger({ count: 4 })))).toBe('success');
  expect(await outcomeOf(blank, blank)).toBe('timeout');
});
