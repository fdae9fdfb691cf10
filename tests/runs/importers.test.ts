import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { PbfWriter } from 'pbf';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { diskFolder, diskPath } from '../../src/node/disk-folder.js';
import { decodeStep } from '../../src/node/step-files.js';
import { importRuns } from '../../src/runs/import/import-runs.js';
import { jsonLines } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';

// Frames are 200 by 100 and of one shade, so a step's two shades show that its frames are the right ones.
const pixels = (shade) => Buffer.alloc(200 * 100 * 3, shade);
const [A, B, C] = await Promise.all(
  [10, 20, 30].map((shade) =>
    sharp(pixels(shade), { raw: { width: 200, height: 100, channels: 3 } })
      .png()
      .toBuffer(),
  ),
);
const dataUrl = (png) => `data:image/png;base64,${png.toString('base64')}`;
const json = JSON.stringify;
const scratch = scratchFolder();
let folders = 0;

async function imported(files) {
  const root = join(scratch, String(folders++), 'run');
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), content);
  }
  const found = [];
  for await (const entry of importRuns(diskFolder, diskPath(root))) {
    if ('skipped' in entry) found.push({ skipped: entry.skipped });
    else if ('error' in entry) found.push({ error: entry.error.message });
    else {
      const seen = ({ before, after }) => ({ ...entry, frames: [before.data[0], after.data[0]] });
      found.push(await decodeStep(entry).then(seen, (error) => ({ error: error.message })));
    }
  }
  return found;
}

const skipped = (why = '') => ({ skipped: expect.stringContaining(why) });
const error = (cause) => ({ error: expect.stringMatching(cause) });

async function zipOf(files) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, zip64: false });
  for (const [name, content] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(Buffer.from(content)));
  return Buffer.from(await writer.close());
}

const browserUseHistory = json({
  history: [
    {
      model_output: { action: [{ click: { index: 4 } }, { click: { index: 5 } }] },
      result: [{ metadata: { click_x: 30, click_y: 40 } }],
      state: { screenshot_path: 'C:\\gone\\step_1.png', interacted_element: [{ ax_name: 'Cart' }] },
      state_message: '<user_request>\nBuy tea\n</user_request>',
    },
    { model_output: { action: [{ input_text: { text: 'tea' } }] }, state: { screenshot: B.toString('base64') } },
    { model_output: { action: [{ done: { text: 'Done' } }] }, state: { screenshot_path: '/gone/step_3.png' } },
  ],
});
const browserUse = { 'history.json': browserUseHistory, 'screenshots/step_1.png': A, 'screenshots/step_3.png': C };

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

describe('Midscene', () => {
  const reference = (id) => ({ type: 'midscene_screenshot_ref', id, mimeType: 'image/png' });
  const tap = (before, after) => ({
    type: 'Action Space',
    subType: 'Tap',
    param: { locate: { center: [5, 6], description: '<Save>' } },
    uiContext: { screenshot: reference(before) },
    recorder: [{ timing: 'after-calling', screenshot: reference(after) }],
  });
  const expected = { frames: [10, 20], action: { type: 'click', x: 5, y: 6, target: '<Save>' }, task: 'Save it' };

  test('a dump of the oldest shape', async () => {
    const locate = {
      type: 'Insight',
      subType: 'Locate',
      param: { prompt: '<Save>' },
      output: { element: { center: [5, 6] } },
    };
    const recorder = Object.entries({ 'before Action': A, 'after Action': B }).map(([timing, png]) => ({
      timing,
      screenshot: dataUrl(png),
    }));
    const dump = { executions: [{ name: 'Save it', tasks: [locate, { type: 'Action', subType: 'Tap', recorder }] }] };
    expect(await imported({ 'a.json': json(dump) })).toMatchObject([expected]);
  });

  test('a dump with its images', async () => {
    const dump = { executions: [{ name: 'Save it', tasks: [tap('a', 'b')] }] };
    expect(await imported({ 'a.json': json({ dump, images: { a: dataUrl(A), b: dataUrl(B) } }) })).toMatchObject([
      expected,
    ]);
  });

  test('a report, whose execution is written again as it grows', async () => {
    const dump = (...tasks) => {
      const text = json({ executions: [{ id: 'one', name: 'Save it', tasks }] });
      const escaped = text.replaceAll('<', '__midscene_lt__').replaceAll('>', '__midscene_gt__');
      return `<script type="midscene_web_dump" data-group-id="g">\n${escaped}\n</script>`;
    };
    const program = `<script>${' '.repeat(2 ** 20 - 25)}</script><script>'<script type="midscene_web_dump">'</script>`;
    const images = Object.entries({ a: A, b: B }).map(
      ([id, png]) => `<script type="midscene-image" data-id="${id}">${dataUrl(png)}</script>`,
    );
    const report = `<!doctype html>${program}${images.join('')}${dump(tap('a', 'b'))}${dump(tap('a', 'b'), tap('b', 'c'))}`;
    expect(await imported({ 'r.html': report, 'screenshots/c.png': C })).toMatchObject([
      expected,
      { frames: [20, 30] },
    ]);
    expect(await imported({ 'r.html': report.slice(0, -40) })).toMatchObject([expected, error(/r\.html.*cut short/)]);
  });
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

describe('Mind2Web', () => {
  const row = (annotation_id, index, png) => ({
    action_uid: 'u',
    annotation_id,
    confirmed_task: 'Fly',
    target_action_index: String(index),
    target_action_reprs: '[textbox]  From -> TYPE: Oslo',
    operation: json({ op: 'TYPE', original_op: 'TYPE', value: 'Oslo' }),
    pos_candidates: [json({ attributes: json({ bounding_box_rect: '10,20,30,40' }) })],
    screenshot: { bytes: new Uint8Array(png), path: 'x.png' },
  });
  const rows = [row('one', 0, A), row('one', 1, B), row('two', 0, C)];
  const action = { type: 'type', text: 'Oslo', target: 'From', x: 25, y: 40 };
  const expected = [{ frames: [10, 20], task: 'Fly', action }, skipped('after'), skipped('after')];

  test('the multimodal edition as Parquet', async () => {
    const text = (name) => ({ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' });
    const names = Object.keys(rows[0]);
    const schema = [
      { name: 'root', num_children: names.length },
      ...names.slice(0, -2).map(text),
      { name: 'pos_candidates', converted_type: 'LIST', repetition_type: 'OPTIONAL', num_children: 1 },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      text('element'),
      { name: 'screenshot', repetition_type: 'OPTIONAL', num_children: 2 },
      { name: 'bytes', type: 'BYTE_ARRAY', repetition_type: 'OPTIONAL' },
      text('path'),
    ];
    const columnData = names.map((name) => ({ name, data: rows.map((row) => row[name]) }));
    const parquet = Buffer.from(parquetWriteBuffer({ columnData, schema, rowGroupSize: 1 }));
    expect(await imported({ 'test-00000-of-00002.parquet': parquet })).toMatchObject(expected);
  });

  test('the multimodal edition as JSON Lines', async () => {
    const lines = jsonLines(rows.map((row, index) => ({ ...row, screenshot: `${index}.png` })));
    expect(await imported({ 'rows.jsonl': lines, '0.png': A, '1.png': B })).toMatchObject(expected);
  });

  test('the original edition says that it has no pictures', async () => {
    const task = { confirmed_task: 'Fly', actions: [{ action_uid: 'u', operation: { op: 'CLICK' } }] };
    expect(await imported({ 'train_0.json': json([task]) })).toEqual([skipped('multimodal')]);
  });

  test('Online-Mind2Web', async () => {
    const result = json({ task: 'Fly', action_history: ['<input placeholder="From"> -> TYPE Oslo'] });
    const frames = { 'trajectory/0_full_screenshot.png': A, 'trajectory/1_full_screenshot.png': B };
    expect(await imported({ 'result.json': result, ...frames })).toMatchObject([
      { frames: [10, 20], action: { type: 'type', text: 'Oslo', target: 'From' } },
    ]);
  });
});

describe('AITW', () => {
  function record(step, type, touch = [-1, -1], lift = touch) {
    const bytes = { episode_id: 'e', goal_info: 'Call Ana', 'image/encoded': pixels(10 * (step + 1)) };
    const floats = { 'results/yx_touch': touch, 'results/yx_lift': lift };
    const integers = { step_id: [step], 'image/width': [200], 'image/height': [100], 'results/action_type': [type] };
    const pbf = new PbfWriter();
    const message = (field, write) => pbf.writeMessage(field, write, null);
    const features = (kind, values, write) => {
      for (const [name, value] of Object.entries(values)) {
        message(1, () => {
          pbf.writeStringField(1, name);
          message(2, () => message(kind, () => write(value)));
        });
      }
    };
    message(1, () => {
      features(1, bytes, (value) => pbf.writeBytesField(1, Buffer.from(value)));
      features(2, floats, (value) => pbf.writePackedFloat(1, value));
      features(3, integers, (value) => pbf.writePackedVarint(1, value));
    });
    const [example, header] = [pbf.finish(), Buffer.alloc(12)];
    header.writeUInt32LE(example.length);
    return Buffer.concat([header, example, Buffer.alloc(4)]);
  }
  const records = Buffer.concat([record(0, 4, [0.25, 0.5]), record(1, 4, [0.8, 0.5], [0.2, 0.5]), record(2, 10)]);
  const tap = { frames: [10, 20], task: 'Call Ana', action: { type: 'click', x: 100, y: 25 } };

  test('gzipped TFRecord', async () => {
    expect(await imported({ 'general-00000-of-00321': gzipSync(records) })).toMatchObject([
      tap,
      { frames: [20, 30], action: { type: 'scroll', direction: 'down' } },
      skipped('ends the run'),
    ]);
  });

  test('a cut file keeps its whole steps', async () => {
    expect(await imported({ 'a.tfrecord': records.subarray(0, -99) })).toMatchObject([
      tap,
      skipped(),
      error(/cut short/),
    ]);
    expect((await imported({ 'a.tfrecord.gz': gzipSync(records).subarray(0, -30) })).at(-1)).toEqual(
      error(/cut short/),
    );
  });

  test('Android in the Zoo', async () => {
    const steps = [4, 10].map((result_action_type, step_id) => {
      const points = { result_touch_yx: '[0.25, 0.5]', result_lift_yx: '[0.25, 0.5]' };
      return {
        step_id,
        instruction: 'Call Ana',
        image_path: `general/e/${step_id}.png`,
        result_action_type,
        ...points,
      };
    });
    expect(await imported({ 'e.json': json(steps), '0.png': A, '1.png': B })).toMatchObject([tap, skipped()]);
  });
});

test('AndroidWorld, without running its pickle', async () => {
  const pickle = await readFile(new URL('fixtures/android-world.pkl.gz', import.meta.url));
  expect(await imported({ 'Wifi_0.pkl.gz': pickle })).toMatchObject([
    { frames: [10, 20], task: 'Turn on Wi-Fi', passed: true, action: { type: 'click', x: 30, y: 30, target: 'Wi-Fi' } },
    { frames: [20, 30], action: { type: 'scroll', direction: 'down' } },
    skipped('ends the run'),
  ]);
  expect(existsSync('pickle-was-run')).toBe(false);
  const negativeLength = Buffer.from('B\xfb\xff\xff\xff', 'latin1');
  expect(await imported({ 'a.pkl.gz': gzipSync(negativeLength) })).toEqual([error(/negative/)]);
});

describe('bad input', () => {
  const step = { before: 'a.png', after: 'b.png', action: 'wait' };

  test('an unknown format lists the known ones', async () => {
    await expect(imported({ 'a.json': '{"x": 1}', 'b.html': '<p>' })).rejects.toThrow(/Playwright trace.*AndroidWorld/);
  });

  test('a cut file is named, and its whole steps and the other runs are kept in order', async () => {
    const files = { ...browserUse, 'history.json': browserUseHistory.slice(0, -30), 'a.png': A, 'b.png': B };
    expect(
      await imported({ ...files, 'x10.jsonl': json({ ...step, id: 10 }), 'x9.jsonl': json({ ...step, id: 9 }) }),
    ).toMatchObject([{ frames: [10, 20] }, skipped(), error(/history\.json.*cut short/), { id: 9 }, { id: 10 }]);
  });

  test('a missing frame, and a file that is no picture, are named', async () => {
    expect(await imported({ 's.jsonl': jsonLines([step, { ...step, after: 's.jsonl' }]), 'a.png': A })).toEqual([
      error(/b\.png.*no such file/),
      error(/s\.jsonl" is not a PNG/),
    ]);
  });

  test('an archive is read as a folder, unless it is cut or too large', async () => {
    const archive = await zipOf(browserUse);
    expect(await imported({ 'a.zip': archive })).toMatchObject([{ frames: [10, 20] }, { frames: [20, 30] }, skipped()]);
    expect(await imported({ 'a.zip': archive.subarray(0, 400) })).toEqual([error(/a\.zip.*cut short/)]);
    // The unpacked size lies 24 bytes into a file's entry in the archive's directory.
    archive.writeUInt32LE(4_100_000_000, archive.indexOf('PK\x01\x02') + 24);
    expect(await imported({ 'a.zip': archive })).toEqual([error(/limit of 4 GB/)]);
  });
});
