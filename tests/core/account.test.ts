import { expect, test } from 'vitest';
import { accountOf } from '../../src/core/live/account.js';
import { otherRowGone } from '../../src/core/live/candidates.js';
import { likenessOf } from '../../src/core/live/entry.js';
import { control, field, liveStep, touch } from './live-step.js';

const entryOf = (text, now, before = '') =>
  accountOf(liveStep({ action: { type: 'type', text }, page: { fields: [field(now, { before })] } })).entry!;

test.each([
  ['12.50', '1250'],
  ['12,50', '$1,250.00'],
  ['12.50', '12'],
  ['1250', '12,50 €'],
  ['-5', '5'],
  ['5', '-US$5.00'],
  ['ana.berg+news@example.org', 'ana.bergnews@example.org'],
])('%s is not held as %s', (text, now) => {
  const entry = entryOf(text, now);
  expect([entry.isHeld, likenessOf(entry).hasOtherMarks]).toEqual([false, true]);
});

test.each([
  ['12.5', '12,50 €'],
  ['1250', '$1,250.00'],
  ['125000.5', '₹1,25,000.50'],
  ['-5', '−5,00 €'],
  ['ab12', 'AB-12'],
  ['5551234567', '555.123.4567'],
  ['1226', '12/26'],
  ['example.org', 'https://example.org/'],
  ['5', '1.55', '1.5'],
])('%s keeps its marks as %s', (text, now, before) => {
  expect(likenessOf(entryOf(text, now, before)).hasOtherMarks).toBe(false);
});

test.each([
  [['Invoice 15', 'Delete'], 'Invoice 15'],
  [['Invoice 14', 'Delete'], undefined],
  [['Invoice 15', 'Invoice 16'], undefined],
  [['3 invoices'], undefined],
  [['Invoice 16'], 'Invoice 16'],
])('after a click in the row of invoice 14, with %j gone, the other row that went is %s', (gone, title) => {
  const controls = [14, 15, 16].map((id) => control('Delete', { id, row: [`Invoice ${id}`] }));
  const lines = gone.map((text) => ({ text, change: 'removed' }));
  const step = liveStep({ outset: { controls }, page: { lines, touches: [touch({ control: controls[0] })] } });
  expect(otherRowGone(step, controls[0])).toBe(title);
});

test('rows that are numbered afresh have lost no other row', () => {
  const controls = [1, 2, 3].map((id) => control('Remove', { id, row: [`Guest ${id}`], rank: id, among: 3 }));
  const step = liveStep({ outset: { controls }, page: { lines: [{ text: 'Guest 3', change: 'removed' }] } });
  expect(otherRowGone(step, controls[0])).toBeUndefined();
});

test.each([
  ['the last name field', 'last name'],
  ['click the Save button', 'Save'],
  ['card number input in Billing', 'card number'],
  ['the "Top up" link', 'Top up'],
])('the longest label that %s could mean is %s', (target, label) => {
  expect(accountOf(liveStep({ action: { type: 'click', target } })).intent.longLabel).toBe(label);
});
