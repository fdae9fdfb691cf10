import { expect, test } from 'vitest';
import { countOf, plainOf } from '../../src/core/text/phrase.js';

test.each([
  ['saved', 'Saved. SAVED!', 2],
  ['Saved', 'Unsaved', 0],
  ['Invoice 1', 'Invoice 15', 0],
  ['$12', '$12.50', 0],
  ['50', '12.50', 0],
  ['Order 7', 'Order 7. Thanks', 1],
  ['Straße', 'STRASSE', 1],
  ['istanbul', 'İSTANBUL', 1],
  ['café', 'cafe\u0301', 1],
  ['año', 'ano', 0],
  ["can't sign-in", 'Can’t  sign‑in', 1],
  ['gespeichert', 'ge\u00adspeichert', 1],
  ['保存', '已保存了', 1],
  ['저장', '저장되었습니다', 1],
  ['(a+b)', '(a+b)', 1],
])('%j stands in %j %i times', (phrase, text, count) => {
  expect(countOf(plainOf(phrase), plainOf(text))).toBe(count);
});
