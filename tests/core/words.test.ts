import { expect, test } from 'vitest';
import { soughtOf } from '../../src/core/features/sought.js';
import { readIntent } from '../../src/core/text/intent.js';
import { coverage } from '../../src/core/text/match.js';
import { toWords } from '../../src/core/text/words.js';

test('matching forgives a misread letter and a lost space, but not another word', () => {
  const covered = (words, line) => coverage(toWords(words), toWords(line));
  expect(covered('order history', 'yourorderhistory')).toBe(1);
  expect(covered('invoices', 'lnvoices')).toBeGreaterThan(0.6);
  expect(covered('invoices', 'orders')).toBe(0);
  expect(covered('ok', 'bookmarks')).toBe(0);
  expect(covered('저장', '변경사항저장을')).toBe(1);
});

test.each([
  ["the 'Save draft' button in the toolbar", 'save draft', false],
  ['Order button', 'order', false],
  ["gear icon in the 'Billing' row", 'gear', false],
  ['gear icon in "Billing"', 'gear', false],
  ['点击「Save」按钮', 'save', false],
  ['button labelled Next step', 'next step', false],
  ["the user's name field", 'users name', false],
  ['the first result', 'the first result', true],
])('in "%s" the label is "%s"', (target, label, vague) => {
  const sought = soughtOf(readIntent({ type: 'click', target }));
  expect([sought.label.list.join(' '), sought.isVague]).toEqual([label, vague]);
});

test.each([
  ["Delete button for 'Invoice 12'", 'invoice 12'],
  ['Delete in the row of Invoice 12', 'invoice 12'],
  ['"Remove" next to "Green tea"', 'green tea'],
  ["gear icon in the 'Billing' row", 'billing'],
  ['Save button at the top right', ''],
  ['Save', ''],
])('in "%s" the place is "%s"', (target, place) => {
  expect(soughtOf(readIntent({ type: 'click', target })).place.list.join(' ')).toBe(place);
});

test.each([
  ['Сохранить', false],
  ['保存ボタン', false],
  ['저장', false],
  ['حفظ', true],
  ['सहेजें', true],
])('whether "%s" is beyond the reader: %s', (target, isUnreadable) => {
  expect(soughtOf(readIntent({ type: 'click', target })).unreadable.label).toBe(isUnreadable);
});
