import { expect, test } from 'vitest';
import { Random } from '../../lab/support/random.js';
import { sigmoid, successOf } from '../../src/core/verdict/calibration.js';
import { fitCalibration } from '../../src/runs/calibration-fit.js';

const random = new Random('calibration');
const steps = Array.from({ length: 20_000 }, () => random.between(-12, 12)).map((logit) => ({
  logit,
  worked: random.chance(sigmoid(0.5 * logit + 1)),
}));

test('the fit finds the curve that made the labels', () => {
  const { scale, bias } = fitCalibration(steps);
  expect(scale).toBeCloseTo(0.5, 1);
  expect(bias).toBeCloseTo(1, 1);
});

test('a rarer failure rate moves the bias by the change in log odds', () => {
  const good = steps.filter(({ worked }) => worked).length;
  const shift = Math.log(5) - Math.log(good / (steps.length - good));
  expect(fitCalibration(steps, 1 / 6).bias).toBeCloseTo(1 + shift, 1);
});

test('sure verdicts keep their promised error rates', () => {
  const calibration = fitCalibration(steps);
  const good = steps.filter(({ worked }) => worked);
  const rejected = good.filter(({ logit }) => successOf(logit, calibration) <= calibration.sureBelow);
  const accepted = steps.filter(({ logit }) => successOf(logit, calibration) >= calibration.sureAbove);
  expect(rejected.length / good.length).toBeCloseTo(0.005, 3);
  expect(accepted.filter(({ worked }) => !worked).length / accepted.length).toBeCloseTo(0.025, 3);
});

test('two steps that do not overlap give a modest curve, not certainty', () => {
  const calibration = fitCalibration([
    { logit: 4, worked: true },
    { logit: -4, worked: false },
  ]);
  expect(successOf(4, calibration)).toBeCloseTo(2 / 3, 3);
});
