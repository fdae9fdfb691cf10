import { expect, test } from 'vitest';
import { Random } from '../../lab/support/random.js';
import { weakSamples } from '../../lab/weak/samples.js';

function run(episode, passed, targets, ssim = targets.map(() => 0.5)) {
  const steps = targets.map((target, t) => ({
    id: `${episode}/${t}`,
    before: { path: `/${episode}/${t}.png` },
    after: { path: `/${episode}/${t + 1}.png` },
    action: { type: 'click', target },
    task: 'Order rope',
    episode,
    passed,
  }));
  return { steps, ssim };
}

const samplesOf = (...runs) =>
  Object.fromEntries(weakSamples(new Random('test'), runs).map((sample) => [sample.id, sample]));

test('a failed run is good up to where it leaves the successful one', () => {
  const samples = samplesOf(run('won', true, ['Shop', 'Rope', 'Order']), run('lost', false, ['Shop', 'Nets', 'Share']));
  expect(samples['won/2#positive']).toMatchObject({ label: 'success', progress: 1 });
  expect(samples['lost/0#positive']).toMatchObject({ label: 'success', progress: 1 / 3 });
  expect(samples['lost/1#failed-run']).toMatchObject({ label: 'wrong-target', progress: -0.5 });
  expect(samples['lost/2#failed-run'].progress).toBe(-1);
  expect(samples['won/0#action-mismatch'].action.target).not.toBe('Shop');
  expect(samples['won/0#state-mismatch'].after).toContain('/lost/');
});

test('a failed run with no successful one beside it gives no guess', () => {
  expect(samplesOf(run('lost', false, ['Shop', 'Nets']))).toEqual({});
});

test('SSIM labels a no-op, but never over an exact label', () => {
  const ticking = run('tick', true, ['Heading', 'Gift wrap'], [0.999, 0.999]);
  ticking.steps[1].label = 'success';
  const samples = samplesOf(ticking);
  expect(samples['tick/0#ssim-no-op'].label).toBe('no-op');
  expect(samples['tick/1#labelled'].label).toBe('success');
  expect(samples['tick/1#ssim-no-op']).toBeUndefined();
});
