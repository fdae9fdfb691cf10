import { afterAll, expect, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { liveStepSaying } from '../support/live-step.js';
import { pointOf, toolbarPictures } from '../support/toolbar.js';

const critic = await loadCritic();
afterAll(() => critic.close());

async function click(action, { theme, ...rest } = {}) {
  const [before, after] = await toolbarPictures(theme);
  const verdict = await critic.score({ before, after, action: { type: 'click', ...action }, ...rest });
  return { ...verdict, looked: verdict.evidence.some(({ source }) => source === 'icons') };
}

test.for([
  ['#fff', '#333'],
  ['#16181d', '#ddd'],
])('on %s, a click on another icon is a miss, and never a sure one', async (theme) => {
  expect(await click({ ...pointOf('trash'), target: 'the trash icon' }, { theme })).toMatchObject({
    ok: true,
    looked: true,
  });
  const missed = await click({ ...pointOf('heart'), target: 'the trash icon' }, { theme });
  expect(missed).toMatchObject({ ok: false, outcome: 'wrong-target', sure: false });
  expect(missed.reason).toMatch(/does not look like "the trash icon"; the one at \(32, 3\d\)/);
  expect(Object.values(missed.outcomes).reduce((sum, share) => sum + share)).toBeCloseTo(1);
});

test.for([
  ['trash', 'Delete'],
  ['search', 'magnifying glass in the toolbar'],
  ['heart', 'the toolbar button'],
])('a click on the %s icon may be called "%s"', async ([icon, target]) => {
  expect(await click({ ...pointOf(icon), target })).toMatchObject({ ok: true });
});

test.for([
  ['no point', { target: 'the trash icon' }],
  ['no words', pointOf('heart')],
  ['a point on text', { x: 480, y: 295, target: 'the trash icon' }],
  ['a point on nothing', { x: 560, y: 80, target: 'the trash icon' }],
])('with %s there is no crop', async ([, action]) => {
  expect(await click(action)).toMatchObject({ looked: false });
});

test("a live page's boxes stand in for the point, and its names for the look", async () => {
  const boxOf = (icon) => ({ x: pointOf(icon).x - 20, y: 12, width: 40, height: 40 });
  const controls = { hit: boxOf('heart'), others: ['trash', 'home'].map(boxOf), needsLook: true };
  const action = { target: 'the trash icon' };
  expect(await click(action, { controls: { ...controls, needsLook: false } })).toMatchObject({ looked: false });
  const frames = await click(action, { controls });
  expect(frames.outcome).toBe('wrong-target');
  expect(await critic.weigh(liveStepSaying('Your changes were saved', frames))).toMatchObject({
    outcome: 'wrong-target',
  });
});
