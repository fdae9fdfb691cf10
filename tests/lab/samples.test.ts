import { expect, test } from 'vitest';
import { samplesOf } from '../../lab/samples/steps.js';
import { Random } from '../../lab/support/random.js';

const checkbox = (name, y) => ({
  role: 'checkbox',
  name,
  written: true,
  context: '',
  box: { x: 20, y, width: 90, height: 20 },
});
const take = { before: 'a.png', after: 'b.png', outcome: 'success', cause: 'real', effect: [], noise: [], tags: [] };
const move = { type: 'click', x: 30, y: 30, target: checkbox('Olives', 20) };
const episode = {
  app: 'pizza',
  width: 800,
  height: 600,
  pixelRatio: 1,
  scenes: [{ move, neighbours: [checkbox('Capers', 60)], takes: [take] }],
};

test('a task names the element that was meant, also when another was hit', () => {
  const samples = Array.from({ length: 40 }, (_, seed) => samplesOf(new Random(`${seed}`), episode, 'pizza/0', true))
    .flat()
    .filter(({ task }) => task);
  const missed = samples.filter(({ label }) => label === 'wrong-target');
  expect(new Set(missed.map(({ id }) => id.endsWith('misaimed'))).size).toBe(2);
  for (const { label, task } of samples) expect(task).toMatch(label === 'success' ? /Olives/ : /Capers/);
});
