// scores.jsonl holds what the release's own code scored with each of its folders. Never make it again.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { parseLines } from '../support/cli.js';

const RELEASE = 'tests/release/formats/1';
const steps = parseLines(readFileSync(`${RELEASE}/scores.jsonl`, 'utf8'));
const numbersOf = ({ success, progress, outcomes }) => ({ success, progress, ...outcomes });

test.each(['model', 'shipped'])('the released folder %s/ scores within 0.01 of what it scored then', async (name) => {
  const critic = await loadCritic({ model: `${RELEASE}/${name}` });
  for (const { scores, ...step } of steps) {
    const now = numbersOf(await critic.score(step));
    for (const [key, then] of Object.entries(numbersOf(scores[name]))) {
      expect(Math.abs(now[key] - then), `${key} of ${JSON.stringify(step)}`).toBeLessThan(0.01);
    }
  }
  await critic.close();
});

test('a released folder takes an upload for an action of another type', async () => {
  const critic = await loadCritic({ model: `${RELEASE}/shipped` });
  const { before, after, action, task, scores } = steps.find(({ action }) => action.type === 'other');
  const { success } = await critic.score({ before, after, task, action: { ...action, type: 'upload' } });
  await critic.close();
  expect(success).toBeCloseTo(scores.shipped.success, 2);
});
