import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseAction } from '../../src/core/action.js';
import { CriticError } from '../../src/core/errors.js';
import { LIMITS } from '../../src/core/input.js';
import { ACTION_TYPES } from '../../src/core/types.js';

const seeded = { seed: 2606, numRuns: 500 };

function errorOf(input) {
  try {
    parseAction(input);
  } catch (error) {
    return error;
  }
}

test.each([
  ['CLICK(412, 88)', { type: 'click', x: 412, y: 88 }],
  ['  click ( 412.5 ,88 ) ', { type: 'click', x: 412.5, y: 88 }],
  ['double_click(x=4, y=8)', { type: 'click', x: 4, y: 8 }],
  ['CLICK([4, 8], "Save")', { type: 'click', x: 4, y: 8, target: 'Save' }],
  ['CLICK(Save button)', { type: 'click', target: 'Save button' }],
  ['TYPE("Lisbon")', { type: 'type', text: 'Lisbon' }],
  ["type('a, (b)')", { type: 'type', text: 'a, (b)' }],
  ['TYPE(007)', { type: 'type', text: '007' }],
  ['TYPE(1.50)', { type: 'type', text: '1.50' }],
  ['TYPE(4, 8, "東京")', { type: 'type', x: 4, y: 8, text: '東京' }],
  ['SELECT("Country", "Peru")', { type: 'select', target: 'Country', text: 'Peru' }],
  ['Scroll(DOWN)', { type: 'scroll', direction: 'down' }],
  ['swipe(up)', { type: 'scroll', direction: 'down' }],
  ['HOTKEY(ctrl, a)', { type: 'key', key: 'ctrl+a' }],
  ['NAVIGATE(https://example.com/a?b=1)', { type: 'navigate', url: 'https://example.com/a?b=1' }],
  ['BACK()', { type: 'back' }],
  ['screenshot()', { type: 'look' }],
  ['read_page', { type: 'look' }],
  ['Take a screenshot.', { type: 'look' }],
  ['Screenshot tool', { type: 'other', target: 'Screenshot tool' }],
  ['click the Save button', { type: 'click', target: 'Save button' }],
  ['Double-click on "My files".', { type: 'click', target: 'My files' }],
  ['click Save at (412, 88)', { type: 'click', x: 412, y: 88, target: 'Save' }],
  ['click 412 88', { type: 'click', x: 412, y: 88 }],
  ['click the 1,000 plan', { type: 'click', target: '1,000 plan' }],
  ['type "x" into the Email field', { type: 'type', text: 'x', target: 'Email field' }],
  ['type "tea  with milk" in Search', { type: 'type', text: 'tea  with milk', target: 'Search' }],
  ["type it's late into Notes", { type: 'type', text: "it's late", target: 'Notes' }],
  ['type hotels in Lisbon', { type: 'type', text: 'hotels in Lisbon' }],
  ['fill in the Name field with “Ana”', { type: 'type', text: 'Ana', target: 'Name field' }],
  ['select Peru from the Country menu', { type: 'select', text: 'Peru', target: 'Country menu' }],
  ['press Enter', { type: 'key', key: 'Enter' }],
  ['press the Escape key', { type: 'key', key: 'Escape' }],
  ['press Ctrl+S', { type: 'key', key: 'Ctrl+S' }],
  ['press the Save button', { type: 'click', target: 'Save button' }],
  ['scroll down', { type: 'scroll', direction: 'down' }],
  ['scroll the left sidebar down', { type: 'scroll', direction: 'down', target: 'left sidebar' }],
  ['hover over the avatar', { type: 'hover', target: 'avatar' }],
  ['go to example.com/cart', { type: 'navigate', url: 'example.com/cart' }],
  ['Go back', { type: 'back' }],
  ['Save (draft)', { type: 'other', target: 'Save (draft)' }],
  ['点击保存按钮', { type: 'other', target: '点击保存按钮' }],
  ['{"type":"click","x":1,"y":2}', { type: 'click', x: 1, y: 2 }],
  [
    { type: ' Scroll', direction: 'UP', x: null, y: null, target: '', button: 'left' },
    { type: 'scroll', direction: 'up' },
  ],
  [
    { type: 'click', box: [10, 20, 30, 40] },
    { type: 'click', x: 25, y: 40, box: [10, 20, 30, 40] },
  ],
  [
    { type: 'type', text: '' },
    { type: 'type', text: '' },
  ],
])('reads %j', (input, expected) => {
  expect(parseAction(input)).toStrictEqual(expected);
});

test.each(
  [
    ['', 'empty'],
    [' \n', 'empty'],
    [undefined, 'missing'],
    [42, '42'],
    ['???', 'no words'],
    ['CLICK(412, 88', 'closing )'],
    ['CLICK(412)', 'two numbers'],
    ['CLICK(a, b)', 'two numbers'],
    ['CLICK(NaN, 4)', 'two numbers'],
    ['CLICK()', 'no arguments'],
    ['TYPE("Lisbon)', 'quote'],
    ['FROB(1, 2)', 'none of'],
    ['CLICK(1, 2) CLICK(3, 4)', 'follows'],
    [`CLICK(${'['.repeat(50_000)}`, 'nest'],
    ['{"type": "click"', 'JSON'],
    [{}, 'type'],
    [{ type: 'constructor' }, 'type'],
    [{ type: 'click', x: 4 }, 'x and y'],
    [{ type: 'click', x: NaN, y: 1 }, 'finite'],
    [{ type: 'click', box: [1, 2, -3, 4] }, 'box'],
    [{ type: 'click', box: [1.7e308, 0, 1.7e308, 0] }, 'box'],
    [{ type: 'click', target: {} }, 'target'],
  ].map(([input, cause]) => ({ input, cause })),
)('refuses $input, naming the cause', ({ input, cause }) => {
  expect(errorOf(input)).toMatchObject({ code: 'bad-action', message: expect.stringContaining(cause) });
});

test('refuses text past the limit', () => {
  const text = 'a'.repeat(LIMITS.textLength + 1);
  expect(errorOf(text).code).toBe('too-large');
  expect(errorOf({ type: 'type', text }).code).toBe('too-large');
});

test('a phrase at the limit that only begins like an address is read as words', () => {
  const target = `a${'.com'.repeat(LIMITS.textLength / 4 - 3)} x`;
  expect(parseAction(`goto ${target}`)).toEqual({ type: 'navigate', target });
});

describe('for any input', () => {
  const space = fc.constantFrom('', ' ', '  ', '\t');
  const coordinate = fc.integer({ min: -99_999, max: 99_999 }).map((hundredths) => hundredths / 100);
  const pieces = ['click', 'TYPE', 'scroll', 'press', 'select', 'goto', 'swipe', 'up', 'into', 'with', 'at', 'x=', '1'];
  const soup = fc
    .array(fc.constantFrom(...pieces, ...'()[]{}"\'“,\\ . '), { maxLength: 12 })
    .map((all) => all.join(''));

  test('letter case and spacing do not change a call', () => {
    const name = fc.mixedCase(fc.constant('click'));
    fc.assert(
      fc.property(name, space, space, coordinate, coordinate, (verb, a, b, x, y) => {
        expect(parseAction(`${a}${verb}${b}(${a}${x}${b},${a}${y}${b})${a}`)).toEqual({ type: 'click', x, y });
      }),
      seeded,
    );
  });

  test('nor do they change plain words', () => {
    const gap = fc.constantFrom(' ', '   ', '\t', '\n', '\u00a0');
    const sentences = [
      ['double click on the 7 at (40, 8)', { type: 'click', x: 40, y: 8, target: '7' }],
      ['type "1 2" into the 7', { type: 'type', text: '1 2', target: '7' }],
      ['select 5 from the 7', { type: 'select', text: '5', target: '7' }],
      ['scroll down', { type: 'scroll', direction: 'down' }],
      ['press the 7 key', { type: 'key', key: '7' }],
      ['go back', { type: 'back' }],
    ];
    for (const [sentence, action] of sentences) {
      const property = fc.property(fc.mixedCase(fc.constant(sentence)), gap, (cased, gap) => {
        expect(parseAction(gap + cased.replace(/ (?!2")/g, gap) + gap)).toEqual(action);
      });
      fc.assert(property, { ...seeded, numRuns: 60 });
    }
  });

  test('quoted text arrives to the letter', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary-ascii' }), fc.string({ unit: 'grapheme' }), (ascii, graphemes) => {
        const text = ascii + graphemes;
        expect(parseAction(`TYPE(${JSON.stringify(text)})`)).toEqual({ type: 'type', text });
      }),
      seeded,
    );
  });

  test('the result is a CriticError, or an action that reads back as itself', () => {
    const object = fc.record({ type: fc.constantFrom(...ACTION_TYPES), box: fc.jsonValue(), text: fc.jsonValue() });
    fc.assert(
      fc.property(fc.oneof(soup, soup, fc.string({ unit: 'binary' }), fc.anything(), object), (input) => {
        const error = errorOf(input);
        if (error) return void expect(error).toBeInstanceOf(CriticError);
        expect(parseAction(parseAction(input))).toEqual(parseAction(input));
      }),
      { ...seeded, numRuns: 5000 },
    );
  });
});
