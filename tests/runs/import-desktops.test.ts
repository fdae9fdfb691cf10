import { describe, expect, test } from 'vitest';
import { readPyautogui } from '../../src/runs/import/support/pyautogui.js';
import { jsonLines } from '../support/cli.js';
import { A, B, C, error, imported, json, skipped } from './imported.js';

describe('pyautogui', () => {
  const read = (script) => readPyautogui(script.replaceAll('@', 'pyautogui.'));
  const typed = (text, more = {}) => ({ type: 'type', text, ...more });
  const at = (type, more = {}) => ({ type, x: 5, y: 6, ...more });
  const key = (key) => ({ type: 'key', key });

  test.each([
    ['@typewrite("""say "hi"\n(now) # twice""", interval=0.01)', typed('say "hi"\n(now) # twice')],
    ["@write('''it's''')", typed("it's")],
    [String.raw`@write('\xe9\u6771\U0001f600\101\d\\\'')`, typed("é東😀A\\d\\'")],
    [String.raw`@write(r'C:\new' "\\x")`, typed(String.raw`C:\new\x`)],
    [String.raw`@write(message='Oslo\n')`, typed('Oslo', { key: 'Enter' })],
    ["@write('a'); @press('enter'); @write('b')", typed('a\nb')],
    ["@press('H')\n@press('i')\n@press('space')\n@press('\\'')\n@press('enter')", typed("Hi '", { key: 'Enter' })],
    ["@typewrite(['o', 'k'])", typed('ok')],
    ["pyperclip.copy('東京')\n@hotkey('ctrl', 'v')\ntime.sleep(0.5)", typed('東京')],
    ["_text = base64.b64decode('w6k=').decode('utf-8')\npyperclip.copy(_text)\n@hotkey('ctrl', 'v')", typed('é')],
    ["subprocess.run(f'xdotool type -- ' + shlex.quote('ls'), shell=True)", typed('ls')],
    ["@click(5, 6); @hotkey('ctrl', 'a'); @press('backspace'); @write('x')", at('type', { text: 'x' })],
    ["name = input()\n@write(f'{name}')", { type: 'type' }],
    ["text = 'ab'\nfor text in lines:\n  @write(text)", { type: 'type' }],
    ["@keyDown('ctrl')\n@keyDown('s')\n@keyUp('s')\n@keyUp('ctrl')", key('ctrl+s')],
    ["@keyDown('enter')\n@keyUp('enter')", key('enter')],
    ["@keyDown('win')\n@keyUp('win')", key('win')],
    ["@keyDown('alt'); @press(['tab']); @keyUp('alt');", key('alt+tab')],
    ["with @hold('shift'):\n  @press('left')", key('shift+left')],
    ["@hotkey(*['ctrl', 'c'], interval=0.1)", key('ctrl+c')],
    ["@hotkey(['ctrl', 'v'])", key('ctrl+v')],
    ["@press('a')", key('a')],
    ["@keyDown('shift')\n@click(5, 6)\n@keyUp('shift')", at('click')],
    ["@keyDown('ctrl')\n@scroll(-3, 5, 6)\n@keyUp('ctrl')", at('scroll', { direction: 'down' })],
    ["@moveTo(x = 5, y = 6)\n@click(button='right')", at('click')],
    ['@mouseDown(5, 6)\ntime.sleep(1)\n@mouseUp(5, 6)', at('click')],
    ['@moveTo(1, 1); @moveRel(4, 5); @tripleClick()', at('click')],
    ['tag_1=(1, 2)\ntag_2=(5, 6)\n@click(tag_2)', at('click')],
    ['x, y = 5, 6\n@doubleClick(x, y)  # Click the Save button', at('click', { target: 'Save button' })],
    ['import pyautogui as ui\nui.click(\n  5,  # across\n  6,\n)', at('click')],
    ["'''\nThought:\nI won't use @press('x') # yet\n'''\n@click(5, 6)", at('click')],
    ['@moveTo(5, 6)\n@click(width / 2, 6 + 1)', { type: 'click' }],
    ['@moveTo(5, 6)\n@mouseDown()\n@moveTo(9, 9)\n@mouseUp()', at('drag')],
    ['@moveTo(5, 6); @dragTo(8, 8, duration=1.); @dragTo(9, 9); @mouseUp(); ', at('drag')],
    ['@moveTo(5, 6, 0.5, @easeInQuad)', at('hover')],
    ['@hscroll(2.5, x=5, y=6)', at('scroll', { direction: 'right' })],
    ['@sleep(0.5)', { type: 'wait' }],
    ['import time\ntime.sleep(0.1)  # Screenshot requested, no direct action needed', { type: 'look' }],
  ])('%j is one action', (script, action) => {
    expect(read(script)).toEqual({ action });
  });

  test('steps with their own comments are several actions', () => {
    expect(read("# Click New\n@click(5, 6)\n# Name it\n@write('a')")).toEqual({
      action: at('click', { target: 'New' }),
      note: expect.stringContaining('2 actions'),
    });
  });

  test.each([
    ['CALL_USER', 'ends the run'],
    ["os.system('ls'); time.sleep(1)", 'no action'],
    ["@keyDown('shift')", 'no action'],
    ['@mouseDown()', 'part of a drag'],
  ])('%j is skipped', (script, why) => {
    expect(read(script)).toEqual(skipped(why));
  });

  test.each([
    ['deep brackets', '('.repeat(5000), /nest too deeply/],
    ['a long text used often', `a = '${'x'.repeat(40_000)}'\n${'@write(a)\n'.repeat(1000)}`, /hold too much/],
  ])('source with %s is refused', (_, script, cause) => {
    expect(read(script).damaged).toMatch(cause);
  });
});

test('AgentNet', async () => {
  const codes = [
    'pyautogui.click(x=0.5, y=0.25)',
    'pyautogui.moveTo(x=0.1, y=0.1)\npyautogui.scroll(-3)',
    "computer.terminate(status='success')",
  ];
  const traj = codes.map((code, index) => ({ index, image: `${index}.png`, value: { code } }));
  const frames = { 'images/0.png': A, 'images/1.png': B, 'images/2.png': C };
  expect(
    await imported({ 'a.jsonl': jsonLines([{ task_id: 't', instruction: 'Look', traj }]), ...frames }),
  ).toMatchObject([
    { id: 'run/a/t/0', frames: [10, 20], task: 'Look', action: { type: 'click', x: 100, y: 25 } },
    { frames: [20, 30], action: { type: 'scroll', x: 20, y: 10, direction: 'down' } },
    skipped('ends the run'),
  ]);
});

test('OSWorld', async () => {
  const actions = [
    'WAIT',
    '# Click the File menu\npyautogui.click(7, 8)',
    "pyautogui.write('a#b)'); pyautogui.press('enter')",
  ];
  const rows = actions.map((action, index) => ({
    step_num: index + 1,
    action_timestamp: '',
    action,
    screenshot_file: `${index}.png`,
  }));
  const run = { 'traj.jsonl': jsonLines(rows), 'result.txt': '0.0\n', '0.png': A, '1.png': B, '2.png': C };
  expect(
    await imported({
      ...Object.fromEntries(Object.entries(run).map(([name, content]) => [`results/calc/t1/${name}`, content])),
      'evaluation_examples/examples/calc/t1.json': json({ instruction: 'Sum it' }),
    }),
  ).toMatchObject([
    skipped('before'),
    { frames: [10, 20], task: 'Sum it', passed: false, action: { type: 'click', x: 7, y: 8, target: 'File menu' } },
    { frames: [20, 30], action: { type: 'type', text: 'a#b)', key: 'Enter' } },
  ]);
});

describe("OSWorld's other runners", () => {
  const frames = { 'a.png': A, 'b.png': B, 'c.png': C };
  const row = (step_num, action, file) => ({ step_num, action_timestamp: 't', action, screenshot_file: `${file}.png` });
  const run = (rows, files = {}) => imported({ 'traj.jsonl': jsonLines(rows), ...frames, ...files });
  const start = row(1, 'WAIT', 'a');
  const click = 'pyautogui.click(5, 6)';
  const clicked = { type: 'click', x: 5, y: 6 };

  test.each([
    [{ action_space: 'pyautogui', action: click }, clicked],
    [{ action_type: 'tool_use', input: { action: 'left_click' }, command: click }, clicked],
    [{ action_type: 'tool_use', input: { action: 'screenshot' }, command: 'pyautogui.sleep(0.1)' }, { type: 'look' }],
    [{ action_type: 'CLICK', parameters: { button: 'left', x: 5, y: 6 } }, clicked],
    [
      { action_type: 'TYPING', text: 'a "b"' },
      { type: 'type', text: 'a "b"' },
    ],
    [
      { action_type: 'HOTKEY', keys: ['ctrl', 's'] },
      { type: 'key', key: 'ctrl+s' },
    ],
    [
      { action_type: 'SCROLL', dx: 0, dy: -2 },
      { type: 'scroll', direction: 'down' },
    ],
    [{ command: 'pyautogui.sleep(0.1)\n' }, { type: 'look' }],
    [{ command: 'pyautogui.sleep(0.5)\n' }, { type: 'wait' }],
    [{ action_type: 'WAIT' }, { type: 'wait' }],
  ])('the action %j', async (given, action) => {
    expect((await run([start, row(2, given, 'b')]))[1].action).toEqual(action);
  });

  test('actions that share a step number have ids of their own, and the pointer stays where it was', async () => {
    expect(await run([start, row(2, 'pyautogui.moveTo(5, 6)', 'b'), row(2, 'pyautogui.click()', 'c')])).toMatchObject([
      {
        id: 'run/1',
        ...skipped('before'),
        action: { type: 'wait' },
        after: { name: expect.stringMatching(/a\.png$/) },
      },
      { id: 'run/2', frames: [10, 20] },
      { id: 'run/2.2', frames: [20, 30], action: clicked },
    ]);
  });

  test('an action that overwrote the picture of the one before it shares its step', async () => {
    expect(await run([start, row(2, click, 'b'), row(2, "pyautogui.press('esc')", 'b')])).toMatchObject([
      skipped(),
      { frames: [10, 20], action: clicked, note: expect.stringContaining('2 actions') },
    ]);
  });

  test('a drag over three steps is judged once, from its start', async () => {
    const calls = ['mouseDown(5, 6)', 'moveTo(9, 9)', 'mouseUp()'];
    expect(await run([start, ...calls.map((call, n) => row(n + 2, `pyautogui.${call}`, 'bbc'[n]))])).toMatchObject([
      skipped(),
      skipped('part of a drag'),
      skipped('part of a drag'),
      { frames: [10, 30], action: { type: 'drag', x: 5, y: 6 } },
    ]);
  });

  test('a header, a first frame, an ending and an error', async () => {
    const rows = [
      { instruction: 'Sum it' },
      row(1, click, 'b'),
      row(2, { action_type: 'DONE' }, 'b'),
      { Error: 'late' },
    ];
    expect(await run(rows, { 'step_0.png': A })).toMatchObject([
      { frames: [10, 20], task: 'Sum it' },
      skipped('ends the run'),
      skipped('late'),
    ]);
  });

  test('frames that are saved before their actions', async () => {
    const rows = [1, 2].map((step_num) => ({ step_num, action: click, screenshot_file: `step_${step_num}.png` }));
    expect(await run(rows, { 'step_1.png': A, 'step_2.png': B })).toMatchObject([
      { frames: [10, 20] },
      skipped('after'),
    ]);
  });

  test('a task that was run again is a second run, and the score is its own', async () => {
    expect(await run([start, row(2, click, 'b'), start, row(2, click, 'c')], { 'result.txt': '1' })).toMatchObject([
      skipped(),
      { episode: 'run', passed: undefined },
      skipped('before'),
      { episode: 'run/attempt-2', frames: [10, 30], passed: true },
    ]);
  });

  test('an action that cannot be read leaves the others', async () => {
    expect(await run([start, row(2, '['.repeat(99), 'b'), row(3, click, 'c')])).toMatchObject([
      skipped(),
      error(/traj\.jsonl.*nest/),
      { frames: [20, 30] },
    ]);
  });
});
