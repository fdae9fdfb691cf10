import { expect, test } from 'vitest';
import { soughtOf } from '../../src/core/features/sought.js';
import { ALPHABET, decode, spell } from '../../src/core/reading/alphabet.js';
import { readIntent } from '../../src/core/text/intent.js';
import { coverage } from '../../src/core/text/match.js';
import { toWords } from '../../src/core/text/words.js';

test.each([
  ['Save Settings!', 'save setings'],
  ["Can't log in?", 'cant log in'],
  ['Uložit změny', 'ulozit zmeny'],
  ['1100 搜索 按钮', '1100 ?'],
])('%s is spelt %s', (text, spelt) => expect(spell(text)).toBe(spelt));

test('decoding joins repeated columns, and keeps a repeat that a blank parts', () => {
  const columns = [...'x11_1 a_'].flatMap((character) => [...ALPHABET].map((other) => (other === character ? 0.5 : 0)));
  expect(decode(Float32Array.from(columns), 1, 7)).toEqual({ text: '11 a', confidence: 0.5 });
});

test('matching forgives a misread letter and a lost space, but not another word', () => {
  const covered = (words, line) => coverage(toWords(words), toWords(line));
  expect(covered('order history', 'yourorderhistory')).toBe(1);
  expect(covered('invoices', 'lnvoices')).toBeGreaterThan(0.6);
  expect(covered('invoices', 'orders')).toBe(0);
  expect(covered('ok', 'bokmarks')).toBe(0);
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

test('words that the reader cannot read are kept for comparing the action with the task', () => {
  const { label, unreadable, written } = soughtOf(readIntent({ type: 'click', target: 'Сохранить' }, 'Сохранить файл'));
  expect([label.list, unreadable.label]).toEqual([[], true]);
  expect(written.task.list).toContain(written.label.joined);
});
