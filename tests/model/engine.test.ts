import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as runtime from 'onnxruntime-web';
import { afterAll, expect, test } from 'vitest';
import { ACTION_TYPES } from '../../src/core/types.js';
import { createEngine } from '../../src/model/engine.js';
import { paint } from '../support/planes.js';

runtime.env.wasm.numThreads = 1;
const shipped = (file) => readFileSync(`public/models/${file}`);
const load = (change = (_file, bytes) => bytes, threshold = 0.5) =>
  createEngine({ runtime, backend: 'wasm', threshold, read: async (file) => change(file, shipped(file)) });
const engine = await load();
afterAll(() => engine.close());

test('every verdict keeps the contract, for frames of any size and any action', async () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 10, max: 300 }));
  const box = fc.tuple(
    fc.nat(200),
    fc.nat(200),
    fc.nat(90),
    fc.nat(90),
    fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255)),
  );
  const frame = fc
    .tuple(side, side, fc.array(box, { maxLength: 12 }))
    .map(([width, height, boxes]) => paint(width, height, ...boxes));
  const place = fc.oneof(fc.integer({ min: -20, max: 320 }), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const words = fc.string({ unit: 'grapheme' });
  const action = fc.record(
    {
      type: fc.constantFrom(...ACTION_TYPES),
      x: place,
      y: place,
      box: fc.tuple(place, place, place.map(Math.abs), place.map(Math.abs)),
      target: words,
      text: words,
      direction: words,
    },
    { requiredKeys: ['type'] },
  );
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  await fc.assert(
    fc.asyncProperty(frame, frame, action, words, async (before, after, action, task) => {
      const verdict = await engine.judge({ before, after, action, task });
      const { ok, success, outcome, outcomes, progress, attention, regions } = verdict;
      expect(JSON.parse(JSON.stringify(verdict))).toEqual(verdict);
      expect([ok, outcome === 'success']).toEqual([success >= 0.5, success >= 0.5]);
      expect(sum(Object.values(outcomes))).toBeCloseTo(1, 6);
      expect(Math.abs(progress)).toBeLessThanOrEqual(1);
      expect(sum(attention.weights)).toBeCloseTo(1, 6);
      expect([attention.weights.length, attention.magnitude.length]).toEqual(
        Array(2).fill(attention.rows * attention.cols),
      );
      expect(regions.map(({ weight }) => weight)).toEqual(regions.map(({ weight }) => weight).sort((a, b) => b - a));
      for (const { x, y, width, height } of regions) {
        expect(
          Math.min(x, y, width - 1, height - 1, after.width - x - width, after.height - y - height),
        ).toBeGreaterThanOrEqual(0);
      }
    }),
    { seed: 3, numRuns: 80 },
  );
});

test('attention lies on the change, and M is zero everywhere else', async () => {
  const step = {
    before: paint(480, 240),
    after: paint(480, 240, [290, 100, 12, 12]),
    action: { type: 'click' } as const,
  };
  const { weights, magnitude, cols } = (await engine.judge(step)).attention;
  const cell = 4 * cols + 12;
  expect(weights[cell]).toBeCloseTo(1);
  expect(magnitude.flatMap((value, i) => (value > 0 ? [i] : []))).toEqual([cell]);
});

const editManifest = (edit) => (file, bytes) =>
  file === 'manifest.json' ? Buffer.from(JSON.stringify({ ...JSON.parse(bytes), ...edit })) : bytes;

test.each([
  ['cut', (file, bytes) => (file === 'critic.onnx' ? bytes.subarray(0, 5000) : bytes), /critic\.onnx has 5000 bytes/],
  ['altered', (file, bytes) => (file === 'reader.onnx' ? bytes.fill(7, 900, 910) : bytes), /reader\.onnx .* altered/],
  ['newer', editManifest({ format: 3 }), /format 3.*Update viscritic/],
  ['of an unknown schema', editManifest({ schema: 'f00d' }), /schema "f00d".*Update viscritic, or use the version/],
  [
    'short of tokens',
    (file, bytes) => (file === 'tokens.bin' ? bytes.subarray(1) : bytes),
    /tokens\.bin has \d+ bytes/,
  ],
  ['uncalibrated', editManifest({ calibration: {} }), /calibration\.scale/],
  ['a web page', () => Buffer.from('<!doctype html>'), /not JSON/],
])('a model that is %s is refused by name', async (_name, change, message) => {
  await expect(load(change)).rejects.toMatchObject({ code: 'bad-model', message: expect.stringMatching(message) });
});

test('a manifest saved with a BOM and CRLF loads', async () => {
  const resaved = await load((file, bytes) =>
    file === 'manifest.json' ? Buffer.from(`\ufeff${bytes}`.replaceAll('\n', '\r\n')) : bytes,
  );
  const step = { before: paint(40, 40), after: paint(40, 40, [5, 5, 9, 9]), action: { type: 'click' } as const };
  expect(await resaved.judge(step)).toEqual(await engine.judge(step));
  await resaved.close();
});
