// formats/ holds files of released versions, which every later version must open. Add to them, and never remake them.
import { cpSync, createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logitOf } from '../../src/core/verdict/calibration.js';
import { loadCritic } from '../../src/node/index.js';
import { decodeStep, readStepFile } from '../../src/node/step-files.js';
import { mergeShards } from '../../src/runs/report/merge.js';
import { addToSummary, emptySummary } from '../../src/runs/report/summary.js';
import { scratchFolder } from '../support/screens.js';

const stored = (path) => join('tests/release/formats/1', path);
const calibrationOf = (folder) => JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')).calibration;
const scratch = scratchFolder();

async function scoreWith(model) {
  const critic = await loadCritic({ model });
  const [before, action] = [stored('frames/before.png'), 'click the Settings button'];
  const [changed, same] = await Promise.all(
    [stored('frames/after.png'), before].map((after) => critic.score({ before, after, action })),
  );
  await critic.close();
  return { changed, same };
}

test('a step file', async () => {
  const steps = [];
  for await (const step of readStepFile(stored('steps.jsonl'))) {
    const { before, after } = await decodeStep(step);
    steps.push({ ...step, widths: [before.width, after.width] });
  }
  expect(steps).toMatchObject([
    {
      id: 'notes/1',
      action: { type: 'click', x: 100, y: 120, box: [50, 102, 100, 36], target: 'Settings button' },
      task: 'Open the settings',
      label: 'success',
      tags: ['dialog'],
      episode: 'notes',
      passed: true,
      app: 'Notes',
      note: 'Every field',
      widths: [640, 640],
    },
    { id: 2, action: { type: 'type', text: 'Lisbon' }, label: 'no-op' },
    { id: expect.stringMatching(/steps\.jsonl:3$/), action: { type: 'key', key: 'Enter' }, widths: [1, 640] },
  ]);
});

test('a model folder, and a calibration of it', async () => {
  const { changed, same } = await scoreWith(stored('model'));
  expect([changed.outcome, same.outcome]).toEqual(['success', 'no-op']);

  for (const folder of ['model', 'calibration']) cpSync(stored(folder), scratch, { recursive: true });
  const { success } = (await scoreWith(scratch)).changed;
  expect(success).not.toBeCloseTo(changed.success, 3);
  expect(logitOf(success, calibrationOf(scratch))).toBeCloseTo(
    logitOf(changed.success, calibrationOf(stored('model'))),
  );
});

test('the shards of a report', async () => {
  const shards = ['shard-2.html.txt', 'shard-1.html.txt'].map((name) => ({
    name,
    chunks: createReadStream(stored(name)),
  }));
  const [summary, kinds] = [emptySummary(), []];
  for await (const record of mergeShards(shards)) {
    kinds.push(record.kind);
    if ('episode' in record) addToSummary(summary, record);
  }
  expect(kinds).toEqual(['job', 'frame', 'frame', 'step', 'step', 'end']);
  expect(summary).toMatchObject({ steps: 2, failed: [{ id: 2, outcome: 'no-op' }], errors: [] });
});
