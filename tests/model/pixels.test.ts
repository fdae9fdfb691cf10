// The pixels network is restated by hand for each backend, so all of its answer is held to a traced export.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openNatively } from '../../lab/prepare/native-model.js';
import { PIXEL_SCHEMA } from '../../src/core/features/columns.js';
import { StoredGraph } from '../../src/model/encoders/weights.js';
import { blankTables } from '../../src/model/pixels/inputs.js';
import { pixelsOnCpu } from '../../src/model/pixels/on-cpu.js';
import { pixelsOnGpu } from '../../src/model/pixels/on-gpu.js';
import { tracedFeeds } from '../../src/model/pixels/traced.js';

const TRACE = `import pathlib, sys
from training.onnx_graph import traced_graph
from training.weights import load_weights
sys.stdout.buffer.write(traced_graph(load_weights(pathlib.Path("public/models"))))`;

let seed = 18;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

function randomTables(views: number, lines: number, hasTarget: number) {
  const blank = blankTables(views, lines);
  const numbers = (row: number[]) => row.map(() => random() ** 4);
  const vectors = (rows) => rows.map(() => (random() - 0.5) / 3);
  const before = blank.before.map(() => 200 + 50 * random());
  return {
    before,
    after: before.map((value) => value + 5 * random()),
    viewNumbers: blank.viewNumbers.map(numbers),
    lineNumbers: blank.lineNumbers.map(numbers),
    actionNumbers: numbers(blank.actionNumbers).with(PIXEL_SCHEMA.columns.action.indexOf('hasTarget'), hasTarget),
    summaryNumbers: numbers(blank.summaryNumbers),
    texts: { ...blank.texts, lines: vectors(blank.texts.lines), intent: vectors(blank.texts.intent) },
  };
}

test('the fused graph and the kernels answer as the traced weights do', { timeout: 300_000 }, async () => {
  const traced = await openNatively(execFileSync('training/python', ['-c', TRACE], { maxBuffer: 2 ** 24 }));
  const graph = readFileSync('public/models/critic.onnx');
  const forms = [await pixelsOnGpu(await openNatively(graph)), pixelsOnCpu(new StoredGraph(graph))];
  for (const [views, lines, hasTarget] of [
    [2, 1, 0],
    [9, 13, 0],
    [20, 21, 1],
  ]) {
    const tables = randomTables(views, lines, hasTarget);
    const { answer: expected } = await traced.run(tracedFeeds(tables));
    for (const run of forms)
      expect([...(await run(tables))]).toEqual([...expected].map((value) => expect.closeTo(value, 2)));
  }
});
