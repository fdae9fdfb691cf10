import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { describe, expect, test } from 'vitest';
import { jsonLines } from '../support/cli.js';
import { A, B, browserUse, browserUseHistory, dataUrl, error, imported, inFolder, json, skipped } from './imported.js';

const step = { before: 'a.png', after: 'b.png', action: 'wait' };
const frames = { 'a.png': A, 'b.png': B };

async function zipOf(files, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, zip64: false, ...options });
  for (const [name, content] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(Buffer.from(content)));
  return Buffer.from(await writer.close());
}

describe('runs of one name', () => {
  const episodes = async (...given) => [...new Set((await imported(...given)).map(({ episode }) => episode))];
  const twice = (files) => ({ ...inFolder('mon/shop', files), ...inFolder('tue/shop', files) });
  const paths = ['mon/shop', 'tue/shop'];

  test('in two folders stay two, and one that is named twice stays one', async () => {
    expect(await episodes(twice(browserUse), { paths })).toEqual(paths);
    expect(await imported(browserUse, { paths: ['.', 'history.json'] })).toHaveLength(3);
  });

  test('in a folder and an archive stay two', async () => {
    const files = { ...inFolder('shop', browserUse), 'shop.zip': await zipOf(browserUse) };
    expect(await episodes(files)).toEqual(['run/shop', 'run/shop.zip/history.json']);
  });

  test('in step files stay two, unless the files share a folder', async () => {
    const line = json({ ...step, id: 1, episode: 'shop', label: 'success' });
    expect(await episodes(twice({ ...frames, 's.jsonl': line }), { paths })).toEqual(['shop', 'tue/shop/s/shop']);
    expect(await episodes({ ...frames, '1.jsonl': line, '2.jsonl': line.replace('1', '2') })).toEqual(['shop']);
  });
});

describe('saved corrections', () => {
  const labels = async (...given) => (await imported(...given)).map(({ id, label }) => [id, label].join(' ').trim());
  const saved = (episode, label = 'no-op', folder = 'screenshots') =>
    json({
      id: `${episode}/0`,
      episode,
      before: folder ? `${folder}/step_1.png` : dataUrl(A),
      after: dataUrl(B),
      action: { type: 'click', x: 3, y: 4, target: 'Cart' },
      task: 'Buy tea',
      label,
    });

  test.each([
    ['as it is saved', { 'corrections.jsonl': saved('run') }],
    ['under another name', { 'review.jsonl': saved('run') }],
    ['with its pictures inside', { 'review.jsonl': saved('run', 'no-op', '') }],
    [
      'with paths that were meant for another folder',
      { 'corrections.jsonl': saved('run', 'no-op', 'run/screenshots') },
    ],
    ['in a subfolder', { 'out/corrections.jsonl': saved('run', 'no-op', '../screenshots') }],
    ['after the folder was renamed', { 'corrections.jsonl': saved('older name') }],
    ['from a report of the folder above', { 'corrections.jsonl': saved('runs/run') }],
    ['saved twice', { 'corrections.jsonl': saved('run', 'timeout'), 'corrections (1).jsonl': saved('run') }],
  ])('label the steps of the run: %s', async (_, files) => {
    expect(await labels({ ...browserUse, ...files })).toEqual(['run/0 no-op', 'run/1', 'run/2']);
  });

  test('count once after a label was taken out by hand', async () => {
    expect(await labels({ ...browserUse, 'corrections.jsonl': saved('run', '') })).toEqual(['run/0', 'run/1', 'run/2']);
  });

  test('label only their own run of two alike', async () => {
    const runs = { ...inFolder('a', browserUse), ...inFolder('b', browserUse) };
    const found = await labels({ ...runs, 'b/corrections.jsonl': saved('x', 'no-op', '') });
    expect(found.filter((line) => line.includes('/0'))).toEqual(['run/a/0', 'run/b/0 no-op']);
  });

  test('may be named beside the run, or lie in its archive', async () => {
    const corrections = { 'corrections.jsonl': saved('shop') };
    const expected = ['shop/0 no-op', 'shop/1', 'shop/2'];
    const paths = ['shop', 'corrections.jsonl'];
    expect(await labels({ ...inFolder('shop', browserUse), ...corrections }, { paths })).toEqual(expected);
    const archive = await zipOf({ ...browserUse, ...corrections });
    expect(await labels({ 'shop.zip': archive }, { paths: ['shop.zip'] })).toEqual(expected);
  });

  test("replace a step file's labels, tell repeated ids apart, and keep the steps that only they hold", async () => {
    const line = (id, action, label) => ({ ...step, id, action, label, episode: 'e' });
    const own = jsonLines([line(1, 'wait', 'success'), line(1, 'back', 'success')]);
    const corrections = jsonLines([line(1, 'back', 'no-op'), line(2, 'wait', 'timeout')]);
    const found = await labels({ ...frames, 'walk.jsonl': own, 'corrections.jsonl': corrections });
    expect(found).toEqual(['2 timeout', '1 success', '1 no-op']);
  });

  test('are not seen in labelled sets that only share their ids', async () => {
    const set = (episode) => json({ ...step, id: 1, label: 'success', episode });
    expect(await labels({ ...frames, 'a.jsonl': set('a'), 'b.jsonl': set('b') })).toHaveLength(2);
    expect(await labels({ ...frames, 'a.jsonl': set(), 'b.jsonl': set() })).toHaveLength(2);
  });
});

test.each([
  ['U+2028 and U+2029', 'a\u2028b\u2029c'],
  ['a long field before its pictures', 'x'.repeat(70_000)],
])('a step file with %s is found', async (_, task) => {
  expect(await imported({ ...frames, 's.jsonl': json({ task, ...step }) })).toMatchObject([{ task, frames: [10, 20] }]);
});

test('a step file in UTF-16 is refused with its cause', async () => {
  const file = Buffer.from(`\uFEFF${json(step)}`, 'utf16le');
  await expect(imported({ 's.jsonl': file })).rejects.toThrow(/s\.jsonl.*UTF-16/);
});

describe('bad input', () => {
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
    expect(await imported({ 'a.zip': archive.subarray(0, 400), 'b.zip': archive })).toMatchObject([
      error(/a\.zip.*cut short/),
      { frames: [10, 20] },
      { frames: [20, 30] },
      skipped(),
    ]);
    const outer = await zipOf({ 'first.zip': archive, 'second.zip': archive }, { level: 0 });
    const cuts = [0, 2, 400, -30].map((end) => archive.subarray(0, end));
    for (const cut of [...cuts, outer.subarray(0, archive.length + 200)]) {
      await expect(imported({ 'a.zip': cut })).rejects.toThrow(/a\.zip.*cut short/);
    }
    // The unpacked size lies 24 bytes into a file's entry in the archive's directory.
    archive.writeUInt32LE(4_100_000_000, archive.indexOf('PK\x01\x02') + 24);
    await expect(imported({ 'a.zip': archive })).rejects.toThrow(/limit of 4 GB/);
  });
});
