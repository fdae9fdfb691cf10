import { existsSync } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { ReportFile } from '../../src/node/report-file.js';
import { readRecords } from '../../src/runs/report/html.js';
import { liveVerdict } from '../runs/report-support.js';
import { jsonLines, parseLines, runCli } from '../support/cli.js';
import { OPEN_SETTINGS as action, scratchFolder, screen } from '../support/screens.js';

const folder = scratchFolder();
const cli = (...args) => runCli(args, folder);
const read = (name) => readFile(join(folder, name), 'utf8');
const steps = ['b', 'a', 'gone', 'b', 'a'].map((after, id) => ({ id, before: 'a.png', after: `${after}.png`, action }));
steps[3].verdict = liveVerdict('page-error');
let whole;

async function entriesOf(name) {
  const entries = [];
  for await (const { record } of readRecords([await readFile(join(folder, name))])) {
    if ('episode' in record) entries.push(record);
  }
  return entries;
}

beforeAll(async () => {
  await screen().toFile(join(folder, 'a.png'));
  await screen({ dialog: true }).toFile(join(folder, 'b.png'));
  await writeFile(join(folder, 'run.jsonl'), jsonLines(steps));
  whole = await cli('report', 'run.jsonl', '--out', 'whole.html', '--json');
});

test('a missing frame is named, the other steps are reported, and each picture is held once', async () => {
  expect(whole.code).toBe(2);
  expect(JSON.parse(whole.stdout)).toMatchObject({
    steps: 4,
    failed: [{ id: 1, outcome: 'no-op' }, { id: 3 }, { id: 4 }],
    errors: [{ id: 2, error: expect.stringContaining('gone.png') }],
  });
  expect((await read('whole.html')).match(/data:image\/png/g)).toHaveLength(2);
});

test('a recorded verdict stands, though the same pictures score otherwise', async () => {
  const [scored, , , watched] = await entriesOf('whole.html');
  expect([scored.live, scored.verdict.outcome]).toEqual([undefined, 'success']);
  expect([watched.live, watched.verdict.outcome, JSON.parse(whole.stdout).live]).toEqual([true, 'page-error', 1]);
});

test('shards merge into the report of the whole job, and a missing one is named', async () => {
  expect((await cli('report', 'run.jsonl', '--shard', '1/2', '--out', '1.html')).code).toBe(2);
  expect((await cli('report', 'run.jsonl', '--shard', '2/2', '--out', '2.html')).code).toBe(1);
  await mkdir(join(folder, 'fetched'));
  await rename(join(folder, '2.html'), join(folder, 'fetched/2.html'));
  await cli('report', 'fetched/2.html', '1.html', '--out', 'merged.html');
  expect(await read('merged.html')).toBe(await read('whole.html'));

  const { code, stderr } = await cli('report', '1.html', '--out', 'half.html');
  expect([code, stderr]).toEqual([2, expect.stringContaining('shard 2/2 is missing')]);
  expect(existsSync(join(folder, 'half.html'))).toBe(false);
});

test('a report that is merged into another folder names its pictures from there', async () => {
  await cli('report', 'whole.html', '--out', 'deep/er/report.html');
  const paths = (await entriesOf('deep/er/report.html')).map(({ before }) => before.path);
  expect(new Set(paths)).toEqual(new Set(['../../a.png']));
});

test('an interrupted job resumes after its last whole step', async () => {
  const report = await read('whole.html');
  await writeFile(join(folder, 'again.html.part'), report.slice(0, report.indexOf('"id":3,')));
  const { stdout } = await cli('report', 'run.jsonl', '--out', 'again.html', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ resumed: 3, steps: 4 });
  expect(await read('again.html')).toBe(report);
});

test('what was scored from other input is scored again', async () => {
  await writeFile(join(folder, 'changed.html.part'), await read('whole.html'));
  await writeFile(join(folder, 'run.jsonl'), jsonLines([steps[0], { ...steps[1], after: 'b.png' }]));
  const { code, stdout } = await cli('report', 'run.jsonl', '--out', 'changed.html', '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { resumed: 1, steps: 2, failed: [] }]);
});

test('two folders of one name are two runs, and corrections that lie in one label its step', async () => {
  const step = { id: 1, before: '../../a.png', after: '../../b.png', action, verdict: liveVerdict('no-op') };
  for (const run of ['monday/run', 'friday/run']) {
    await mkdir(join(folder, run), { recursive: true });
    await writeFile(join(folder, run, 'steps.jsonl'), jsonLines([step]));
  }
  const correction = { ...step, verdict: undefined, episode: 'friday/run', label: 'success' };
  await writeFile(join(folder, 'friday/run/corrections.jsonl'), jsonLines([correction]));
  await cli('report', 'monday/run', 'friday/run', '--out', 'week.html');
  expect((await entriesOf('week.html')).map(({ episode, label }) => [episode, label])).toEqual([
    ['monday/run', undefined],
    ['friday/run', 'success'],
  ]);
});

test('a full disk names the report', async () => {
  const file = await ReportFile.open(join(folder, 'full.html'), { kind: 'job' });
  const handle = await open(join(folder, 'a.png'));
  const full = Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  const spy = vi.spyOn(Object.getPrototypeOf(handle), 'appendFile').mockRejectedValue(full);
  onTestFinished(() => Promise.all([spy.mockRestore(), handle.close(), file.discard()]));
  await expect(file.finish({ kind: 'end' })).rejects.toMatchObject({
    name: 'CriticError',
    message: expect.stringMatching(/full\.html: the disk is full/),
  });
});

test('a report is never written over the run', async () => {
  const { code } = await cli('report', '.', '--out', 'a.png');
  expect([code, (await read('a.png')).slice(1, 4)]).toEqual([2, 'PNG']);
});

test('import names what it skips, copies pictures only, and keeps an earlier step file', async () => {
  await writeFile(
    join(folder, 'own.jsonl'),
    jsonLines([
      { ...steps[0], id: '../../x' },
      { ...steps[1], after: 'own.jsonl' },
    ]),
  );
  const { code, stderr } = await cli('import', 'own.jsonl', '--out', 'out');
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^1 +skipped .*not a PNG/)]);
  const [step, ...others] = parseLines(await read('out/steps.jsonl'));
  expect([step.id, others, await read(`out/${step.after}`)]).toEqual(['../../x', [], await read('b.png')]);

  await writeFile(join(folder, 'out/steps.jsonl'), 'my labels');
  await cli('import', 'own.jsonl', '--out', 'out');
  const [, , backup] = (await readdir(join(folder, 'out'))).sort();
  expect(await read(`out/${backup}`)).toBe('my labels');
});
