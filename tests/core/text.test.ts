import { expect, test } from 'vitest';
import { shareFound, wordsOf } from '../../src/core/live/fit.js';
import { cut } from '../../src/core/text/quote.js';
import { parseTarget } from '../../src/core/text/target.js';
import { toWords } from '../../src/core/text/words.js';

test.each([
  ['Größe ändern', ['große', 'andern']],
  ['ＳＡＶＥ İPTAL', ['save', 'iptal']],
  ['Удалить файл', ['удалить', 'фаил']],
  ['PDFを保存', ['pdf', 'を', '保', '存']],
  ['저장 버튼', ['저장', '버튼']],
  ['सहेजें बटन', ['सहेजें', 'बटन']],
  ['حِفْظ', ['حفظ']],
])('the words of %s', (text, list) => {
  expect(toWords(text).list).toEqual(list);
});

test.each(['""', "''", '“”', '„“', '«»', '「」'])('the quotes %s mean the same', ([open, close]) => {
  expect(parseTarget(`gear icon in ${open}Billing${close}`)).toMatchObject({ label: 'gear', isQuoted: false });
  expect(parseTarget(`the ${open}Счета${close} tab`)).toMatchObject({ label: 'Счета', isQuoted: true });
});

test.each([
  ['Maria', "Maria's row", true],
  ['Мария', 'в строке Марии', true],
  ['+', '「＋」ボタン', true],
  ['Marta', 'Maria', false],
  ['15', 'Invoice 152', false],
])('whether %s is found in %s', (word, text, isFound) => {
  expect(shareFound(wordsOf(word), wordsOf(text)) > 0.5).toBe(isFound);
});

test('a secret is hidden however the page repeats it', () => {
  const secret = ' p@ss wörd+1 ';
  const echoes = [
    secret.trim().toUpperCase(),
    encodeURIComponent(secret),
    new URLSearchParams({ p: secret }).toString().slice(2),
    Buffer.from(secret).toString('base64').replace(/=+$/, ''),
  ];
  // The spaces round it may stay, as may the digits of Base64 that hold them.
  for (const echo of echoes) expect(cut(`<${echo}>`, [secret])).toMatch(/^<.{0,3}•••.{0,3}>$/);
});
