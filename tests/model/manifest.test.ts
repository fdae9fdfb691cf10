import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseManifest } from '../../src/model/manifest.js';

const shipped = JSON.parse(readFileSync('public/models/manifest.json', 'utf8'));

test.each([
  ['outcomes that cannot be made into text', { outcomes: { toString: 1, valueOf: 1 } }, /must list the outcomes/],
  ['outcomes in another order', { outcomes: shipped.outcomes.toReversed() }, /must list the outcomes/],
  ['a scale of zero', { calibration: { ...shipped.calibration, scale: 0 } }, /scale above 0, not 0/],
  ['a negative scale', { calibration: { ...shipped.calibration, scale: -1 } }, /scale above 0, not -1/],
  ['no roles', { roles: undefined }, /lacks roles/],
  ['no text encoder', { roles: { ...shipped.roles, text: undefined } }, /roles\.text\.graph/],
  ['a file outside its folder', { roles: { ...shipped.roles, judge: { graph: '../x' } } }, /roles\.judge\.graph/],
  ['a judge that is not calibrated', { liveCalibration: undefined }, /liveCalibration\.scale/],
])('a manifest with %s is refused', (_, edit, message) => {
  expect(() => parseManifest(Buffer.from(JSON.stringify({ ...shipped, ...edit })))).toThrow(
    expect.objectContaining({ code: 'bad-model', message: expect.stringMatching(message) }),
  );
});
