import { expect, test } from 'vitest';
import { fromComputerUse } from '../../src/agents/index.js';

const screen = { viewport: { width: 1200, height: 800 }, screenshot: { width: 600, height: 400 } };
const tool = (name, input) => ({ type: 'tool_use', id: 'toolu_1', name, input });
const at = { x: 200, y: 100 };

test.each([
  ['OpenAI', { type: 'double_click', x: 100, y: 50, keys: null }, { type: 'click', ...at }],
  ['OpenAI', { type: 'click', button: 'back', x: 100, y: 50 }, { type: 'back' }],
  ['OpenAI', { type: 'keypress', keys: ['CTRL', 'A'] }, { type: 'key', key: 'CTRL+A' }],
  [
    'OpenAI',
    { type: 'scroll', x: 100, y: 50, scroll_x: 0, scroll_y: -300 },
    { type: 'scroll', ...at, direction: 'up' },
  ],
  [
    'OpenAI',
    {
      type: 'drag',
      path: [
        { x: 100, y: 50 },
        { x: 9, y: 9 },
      ],
    },
    { type: 'drag', ...at },
  ],
  [
    'OpenAI',
    {
      type: 'computer_call',
      actions: [{ type: 'move', x: 1, y: 1 }, { type: 'type', text: 'Emma' }, { type: 'screenshot' }],
    },
    { type: 'type', text: 'Emma' },
  ],
  ['Anthropic', { action: 'left_click', coordinate: [100, 50], text: 'shift' }, { type: 'click', ...at }],
  ['Anthropic', tool('computer', { action: 'key', text: 'Return' }), { type: 'key', key: 'Return' }],
  [
    'Anthropic',
    tool('scroll', { coordinate: [100, 50], scroll_direction: 'left', scroll_amount: 3 }),
    { type: 'scroll', ...at, direction: 'left' },
  ],
  ['Anthropic', tool('left_click_drag', { start_coordinate: [100, 50], coordinate: [9, 9] }), { type: 'drag', ...at }],
  ['Anthropic', tool('hover', { target: { type: 'coordinate', x: 100, y: 50 } }), { type: 'hover', ...at }],
  [
    'Anthropic',
    tool('form_input', { target: { type: 'ref', ref: 'ref_3' }, value: true }),
    { type: 'click', text: 'true' },
  ],
  ['Anthropic', tool('zoom', { region: [0, 0, 9, 9] }), { type: 'look' }],
  [
    'Gemini',
    { name: 'type_text_at', args: { x: 500, y: 250, text: 'Emma', press_enter: true } },
    { type: 'type', x: 600, y: 200, text: 'Emma' },
  ],
  [
    'Gemini',
    { type: 'function_call', name: 'drag_and_drop', arguments: { start_x: 500, start_y: 250, end_x: 9, end_y: 9 } },
    { type: 'drag', x: 600, y: 200 },
  ],
  ['Gemini', { name: 'key_combination', args: { keys: 'Control+C' } }, { type: 'key', key: 'Control+C' }],
  ['Gemini', { name: 'go_back' }, { type: 'back' }],
])('%s: %j', (_, call, action) => {
  expect(fromComputerUse(call, screen)).toEqual(action);
});

test.each([
  null,
  {},
  { type: 'computer_call' },
  { action: 'left_click', coordinate: [1] },
  { name: 'click', args: { x: 'here', y: 1 } },
])('%j is a bad action', (call) => {
  expect(() => fromComputerUse(call as never, screen)).toThrow(expect.objectContaining({ code: 'bad-action' }));
});
