import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { OPEN_SETTINGS, screen } from '../support/screens.js';

const critic = await loadCritic();
afterAll(() => critic.close());

const text = (x, y, words, fill = '#111') =>
  `<text x="${x}" y="${y}" fill="${fill}" font-size="16" font-family="Liberation Sans">${words}</text>`;
const form = ({ label = 'City', value = '', more = '' }) =>
  sharp(
    Buffer.from(`<svg width="640" height="400"><rect width="640" height="400" fill="#fff"/>
      ${text(40, 40, 'Your account')}${text(40, 100, label)}${text(50, 135, value)}${more}
      <rect x="40" y="112" width="300" height="36" fill="none" stroke="#888"/>
      <rect x="40" y="200" width="100" height="36" rx="5" fill="#2563eb"/>${text(70, 224, 'Save', '#fff')}</svg>`),
  )
    .png()
    .toBuffer();
const SAVE = { type: 'click', x: 90, y: 218, target: 'Save button' };

test('a refusal is quoted, listed first, and attended to', async () => {
  const more = text(40, 172, 'Error: this postcode is not valid', '#c00');
  const verdict = await critic.score({ before: await form({}), after: await form({ more }), action: SAVE });
  const { weights, cols } = verdict.attention;
  expect(verdict).toMatchObject({ outcome: 'page-error', reason: expect.stringContaining('is not valid"') });
  expect(verdict.changes.added[0]).toMatch(/^error: this postcode/);
  expect([6, 7]).toContain(Math.floor(weights.indexOf(Math.max(...weights)) / cols));
});

test('the lines that a dialog brings are added, and those that stay are not', async () => {
  const [before, after] = await Promise.all([false, true].map((dialog) => screen({ dialog }).png().toBuffer()));
  const { changes } = await critic.score({ before, after, action: OPEN_SETTINGS });
  expect(changes.added).toContain('language: english');
  expect(changes.added).not.toContain('buy bread');
  expect(changes.removed).toEqual([]);
});

test('a line that went is removed', async () => {
  const before = await form({ more: text(40, 172, 'Unsaved draft') });
  expect((await critic.score({ before, after: await form({}), action: SAVE })).changes).toEqual({
    added: [],
    removed: ['unsaved draft'],
  });
});

test.each([
  ['typed into a field of any name', 'Clave', { type: 'type', text: 'Marmalade77', x: 200, y: 130 }],
  ['typed with no point', 'Clave', 'TYPE("Marmalade77")'],
  ['revealed by a click', 'Password', { type: 'click', x: 320, y: 130 }],
])('a password that is %s is not given away', async (_how, label, action) => {
  const [before, after] = [await form({ label }), await form({ label, value: 'Marmalade77' })];
  expect(JSON.stringify(await critic.score({ before, after, action }))).not.toMatch(/marmal/i);
});

test('a look is never a failure', async () => {
  const before = await form({});
  expect(await critic.score({ before, after: before, action: { type: 'look' } })).toMatchObject({
    ok: true,
    sure: true,
    outcome: 'success',
    outcomes: { success: 1, 'no-op': 0 },
  });
});

test('a target in a script that the encoder lacks is never judged surely', async () => {
  const step = { before: await form({}), after: await form({ more: text(40, 172, 'Saved') }) };
  expect((await critic.score({ ...step, action: { ...SAVE, target: 'ᎠᏍᏚᎢᏍᏗ ᎦᎵᏦᏕ' } })).sure).toBe(false);
});
