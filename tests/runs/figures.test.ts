import { expect, test } from 'vitest';
import { pixelmatchScore, ssimScore } from '../../src/runs/figures/baselines.js';
import { evaluate } from '../../src/runs/figures/evaluation.js';

const steps = (count, label, outcome, rest = {}) =>
  Array.from({ length: count }, () => {
    const verdict = { ok: outcome === 'success', outcome, sure: rest.sure ?? true };
    return { file: 'a', label, verdict, pixelmatch: 1, ssim: 1, ...rest };
  });

test('the figures match a count by hand', () => {
  const { critic, pixelmatch, ssim, confusion } = evaluate([
    ...steps(6, 'success', 'success'),
    ...steps(1, 'success', 'no-op'),
    ...steps(1, 'success', 'no-op', { sure: false }),
    ...steps(2, 'no-op', 'no-op'),
    ...steps(1, 'timeout', 'no-op'),
    ...steps(1, 'timeout', 'success'),
  ]);
  expect(critic).toEqual({
    f1: 80,
    balancedAccuracy: 75,
    accuracy: 75,
    precision: 600 / 7,
    recall: 75,
    falseAlarms: 25,
    caught: 75,
    typeF1: (80 + 400 / 7 + 0) / 3,
    sure: 1100 / 12,
    sureFalseAlarms: 12.5,
  });
  expect(confusion.timeout).toMatchObject({ success: 1, 'no-op': 1, timeout: 0 });
  expect(pixelmatch).toMatchObject({ balancedAccuracy: 50, falseAlarms: 0, typeF1: null, sure: null });
  expect(ssim).toMatchObject({ falseAlarms: 100, precision: null });
});

test('labels of one class give no balanced accuracy', () => {
  const { critic, intervals } = evaluate(steps(3, 'success', 'success'));
  expect([critic.f1, critic.balancedAccuracy, intervals.critic.balancedAccuracy]).toEqual([100, null, null]);
});

test('intervals widen when errors come by episode or by app', () => {
  const intervalsWith = (field) =>
    evaluate([
      ...steps(200, 'success', 'success', { [field]: 'x' }),
      ...steps(200, 'success', 'no-op', { [field]: 'y' }),
    ]).intervals;
  expect(intervalsWith('app')).toMatchObject({ over: 'apps', groups: 2, critic: { recall: [0, 100] } });
  expect(intervalsWith('episode')).toMatchObject({ over: 'episodes', groups: 2, critic: { recall: [0, 100] } });
  // The binomial interval for 200 of 400 is 45.1 to 54.9.
  const [low, high] = intervalsWith('unrelated').critic.recall;
  expect(Math.abs(low - 45.1) + Math.abs(high - 54.9)).toBeLessThan(1.5);
});

test('the baselines score equal, changed and resized frames', () => {
  const frame = (width, blackRows = 0) => {
    const data = new Uint8Array(width * 20 * 4).map((_, at) => (at % 4 < 3 && at < blackRows * width * 4 ? 0 : 255));
    return { data, width, height: 20 };
  };
  const scores = (after) => [pixelmatchScore(frame(8), after), ssimScore(frame(8), after)];
  expect(scores(frame(8))).toEqual([0, 1]);
  expect(scores(frame(8, 5))).toEqual([0.25, expect.closeTo(0.5, 1)]);
  expect(scores(frame(9))).toEqual([1, 0]);
});
