import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { jsonLines } from '../support/cli.js';
import { aitwRecord as record } from './aitw-record.js';
import { A, B, C, dataUrl, error, imported, json, skipped } from './imported.js';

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
    expect(await imported({ 'train_0.json': json([task]) })).toMatchObject([skipped('multimodal')]);
  });
});

describe('AITW', () => {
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
