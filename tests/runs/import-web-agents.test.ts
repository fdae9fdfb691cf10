import { describe, expect, test } from 'vitest';
import { A, B, browserUse, C, dataUrl, error, frame, imported, inFolder, json, skipped } from './imported.js';

test('browser-use', async () => {
  expect(await imported(browserUse)).toMatchObject([
    {
      id: 'run/0',
      frames: [10, 20],
      action: { x: 30, y: 40, target: 'Cart' },
      note: expect.stringContaining('2 actions'),
    },
    { frames: [20, 30], action: { type: 'type', text: 'tea' }, task: 'Buy tea' },
    skipped('ends the run'),
  ]);
});

describe("browser-use's pixel ratio", () => {
  const click = (x, y, given = { index: 1 }) => [{ click: given }, { metadata: { click_x: x, click_y: y } }];
  const scroll = (height) => [{ scroll: { down: true } }, { extracted_content: `🔍 Scrolled down ${height}px` }];
  async function run([width, height], steps, options) {
    const history = [...steps, [{ done: {} }, {}]].map(([action, result]) => ({
      model_output: { action: [action] },
      result: [result],
      state: { screenshot_path: 'a.png', interacted_element: [{ ax_name: 'Cart' }] },
    }));
    return imported({ 'history.json': json({ history }), 'a.png': await frame(10, width, height) }, options);
  }

  test.each([
    ['a screenshot too small to be dense', [1280, 720], [], 1],
    ['a click that no other ratio has room for', [1920, 1080], [click(1760, 9)], 1],
    ['a scroll by one page', [2560, 1440], [scroll(720)], 2],
    ['a scroll beside a scroll bar', [1920, 1080], [scroll(705)], 1.5],
    ['the option', [2560, 1440], [], 2, { pixelRatio: 2 }],
  ])('is told by %s', async (_, size, later, ratio, options = {}) => {
    const [{ action, note }] = await run(size, [click(50, 300), ...later], options);
    expect([action, note]).toEqual([{ type: 'click', x: 50 * ratio, y: 300 * ratio, target: 'Cart' }, undefined]);
  });

  test.each([
    ['a large screenshot', [2560, 1440], []],
    ["a phone's", [780, 1688], []],
    ["the model's own coordinates", [1920, 1080], [click(1760, 9, { coordinate_x: 1760, coordinate_y: 9 })]],
  ])('is in doubt with %s, and the point is left out', async (_, size, later) => {
    const [{ action, note }] = await run(size, [click(50, 300), ...later]);
    expect([action, note]).toEqual([{ type: 'click', target: 'Cart' }, expect.stringContaining('--pixel-ratio')]);
  });
});

test('browser-use: reading the page is a look, and actions that never ran do not count', async () => {
  const steps = [[{ extract: {} }], [{ screenshot: {} }, { go_back: {} }], [{ go_back: {} }, { click: {} }], []];
  const history = steps.map((action, index) => ({
    model_output: { action },
    result: index === 1 ? [{}, {}] : [{}],
    state: { screenshot_path: 'a.png' },
  }));
  expect(await imported({ 'history.json': json({ history }), 'a.png': A })).toMatchObject([
    ...['look', 'back', 'back'].map((type) => ({ action: { type }, note: undefined })),
    skipped(),
  ]);
});

test('WebVoyager', async () => {
  const messages = [
    {
      role: 'user',
      content: [{ text: 'Now given a task: Find tea.  Please interact with it.\n[2]: <input> "Search";' }],
    },
    { role: 'assistant', content: 'Thought: Search.\nAction: Type [2]; green; loose' },
    { role: 'assistant', content: 'Action: Scroll [WINDOW]; down' },
    { role: 'assistant', content: 'Action: ANSWER; Found' },
  ];
  const frames = { 'screenshot1.png': A, 'screenshot2.png': B, 'screenshot3.png': C };
  expect(await imported({ 'interact_messages.json': json(messages), ...frames })).toMatchObject([
    {
      frames: [10, 20],
      task: 'Find tea.',
      action: { type: 'type', text: 'green; loose', target: 'Search', key: 'Enter' },
    },
    { frames: [20, 30], action: { type: 'scroll', direction: 'down' } },
    skipped('ends the run'),
  ]);
});

describe('WebVoyager without a screenshot', () => {
  const run = (answer, files) => {
    const turns = [
      'Observation: [4]: "Save";',
      'Thought: a\nAction: Click [9]',
      answer,
      'Thought: b\nAction: Click [4]',
    ];
    const messages = turns.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content }));
    return imported({ 'interact_messages.json': json(messages), 'screenshot1.png': A, ...files });
  };

  test.each([
    ['The action you have chosen cannot be exected.', 'raised an error'],
    ["Format ERROR: Both 'Thought' and 'Action' should be included in your reply.", "could not read the agent's reply"],
  ])('after "%s", the next step starts from the last one', async (answer, cause) => {
    expect(await run(answer, { 'screenshot3.png': C })).toMatchObject([
      { ...skipped(cause), action: { type: 'click' } },
      { frames: [10, 30], action: { target: 'Save' } },
    ]);
  });

  test('at the step limit it is skipped, but one that was lost is an error', async () => {
    expect(await run('Observation: more', {})).toMatchObject([error(/screenshot2\.png/), skipped('stopped there')]);
  });
});

test('WebArena', async () => {
  const page = (png, action) =>
    `<h2>New Page</h2><img src='${dataUrl(png)}'/><div class='parsed_action'><pre>${action}</pre></div>`;
  const pages = [page(A, 'type [7] [a <b> [c] ] where [7] is Search'), page(B, 'scroll [down]'), page(C, 'stop [x]')];
  expect(
    await imported({ 'render_2.html': `<html><pre>task_id: 2\nintent: Shop\n</pre>${pages.join('\n')}` }),
  ).toMatchObject([
    { frames: [10, 20], task: 'Shop', action: { type: 'type', text: 'a <b> [c]', target: 'Search' } },
    { frames: [20, 30], action: { type: 'scroll', direction: 'down' } },
    skipped('ends the run'),
  ]);
});

describe("WebArena's actions", () => {
  const parsed = (text) => `<div class='parsed_action'><pre>${text}</pre></div>`;
  const acted = (action) => ({ action });

  test.each([
    [parsed('none'), skipped('could not parse')],
    [parsed("click [2] where [2] is [2] link 'Sales' expanded: False"), acted({ type: 'click', target: 'Sales link' })],
    [parsed('type [2] [tea ] where [2] is No match found'), acted({ type: 'type', text: 'tea', key: 'Enter' })],
    ['page.get_by_role("textbox", name="City").fill("Oslo")', acted({ type: 'type', target: 'City', text: 'Oslo' })],
  ])('%s', async (action, expected) => {
    const page = `<h2>New Page</h2><img src='${dataUrl(A)}'/><div class='predict_action'>${action}</div>`;
    const [step] = await imported({ 'render_2.html': `<html><pre>\nintent: Shop\n</pre>${page}${page}` });
    expect({ action: step.action, skipped: step.skipped }).toEqual(expected);
  });
});

describe('Online-Mind2Web', () => {
  const run = (action_history, frames) =>
    imported({ 'result.json': json({ task: 'Fly', action_history }), ...inFolder('trajectory', frames) });
  const second = (...actions) =>
    actions.map((action, step) => ({ step, screenshot: `000${step}.png`, action, url: 'https://a.test/' }));

  test('the first layout, with or without a frame after its last action', async () => {
    const actions = ['<input placeholder="From"> -> TYPE Oslo', '<button> -> CLICK'];
    const frames = { '0_full_screenshot.png': A, '1_full_screenshot_1700000000000.png': B };
    expect(await run(actions, frames)).toMatchObject([
      { frames: [10, 20], action: { type: 'type', text: 'Oslo', target: 'From' } },
      skipped('after'),
    ]);
    expect((await run(actions, { ...frames, '2_full_screenshot.png': C }))[1].frames).toEqual([20, 30]);
  });

  test.each([
    ['CLICK coords(50, 33) -> tick Price alerts | SUCCESS', { type: 'click', x: 50, y: 33, target: 'Price alerts' }],
    ["coords(5,3) -> HOVER -> hover over the 'Top' row | FAILED", { type: 'hover', x: 5, y: 3, target: 'Top' }],
    ['link "Sign in" -> CLICK -> click(3) | SUCCESS', { type: 'click', target: 'Sign in' }],
    ["TYPE [data-ref='0v'] -> search for the 'Jobs' measure | SUCCESS", { type: 'type', text: 'Jobs' }],
    ["SELECT #sort -> select 'Rating' from the list | SUCCESS", { type: 'select', text: 'Rating' }],
    ['PRESS_KEY page -> press Enter to submit | SUCCESS', { type: 'key', key: 'Enter' }],
    ['SCROLL page -> scroll down to the chart | SUCCESS', { type: 'scroll', direction: 'down' }],
    ['page -> NAVIGATE -> open the index | SUCCESS', { type: 'navigate', url: 'https://a.test/' }],
    ['page -> GO_BACK -> return | SUCCESS', { type: 'back' }],
    ['WAIT page -> for the chart', { type: 'wait' }],
    ['type_at(x=4, y=8, text="a -> b")', { type: 'type', x: 4, y: 8, text: 'a -> b' }],
    ['select_option(selector="#s", value="Red")', { type: 'select', text: 'Red' }],
    ['go_back()', { type: 'back' }],
  ])('the second layout: %s', async (written, action) => {
    const [step, last] = await run(second(written, 'TASK_COMPLETE -> ANSWER: x'), { '0000.png': A, '0001.png': B });
    expect([step.frames, step.action, last.skipped]).toEqual([[10, 20], action, expect.stringContaining('ends')]);
  });

  test('the opening of the start page, and a last action, have only one frame', async () => {
    const steps = second('page -> NAVIGATE -> start', 'CLICK page -> Buy');
    expect(await run(steps, { '0000.png': A, '0001.png': A })).toMatchObject([skipped('before'), skipped('after')]);
  });
});
