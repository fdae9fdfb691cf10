import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { OUTCOMES } from '../../src/core/types.js';
import { changedRects, patchFrame } from '../../src/core/watch/frames.js';
import { fuse } from '../../src/core/watch/fuse.js';
import { createWatcher } from '../../src/core/watch/watcher.js';
import { liveStep } from './live-step.js';

const SIZE = 200;
const CLICK = { type: 'click' as const, x: 10, y: 10 };
const spot = (x, y, shade, width = 20) => ({ x, y, width, height: 20, shade });
const [RESULT, ERROR] = [spot(120, 150, 100), spot(120, 150, 255)];

function paint(spots) {
  const data = new Uint8ClampedArray(SIZE * SIZE * 4);
  for (const { x, y, width, height, shade } of spots) {
    for (let row = y; row < y + height; row++) data.fill(shade, (row * SIZE + x) * 4, (row * SIZE + x + width) * 4);
  }
  return { data, width: SIZE, height: SIZE };
}

function verdictOf(outcome) {
  const outcomes = {
    success: 0.05,
    'no-op': 0.05,
    'wrong-target': 0.05,
    'page-error': 0.05,
    timeout: 0.05,
    [outcome]: 0.8,
  };
  const evidence = [{ source: 'pixels', detail: outcome }];
  return {
    ok: outcome === 'success',
    success: outcomes.success,
    progress: 0,
    outcome,
    outcomes,
    sure: true,
    reason: 'Seen.',
    regions: [],
    attention: { rows: 0, cols: 0, weights: [], magnitude: [] },
    evidence,
  };
}

/** Takes any change for a success and white for an error, so that only the loop's choice of frames is on trial. */
const critic = {
  threshold: 0.5,
  async score({ before, after }) {
    if (after.data.includes(255)) return verdictOf('page-error');
    return verdictOf(changedRects(before, after).some(({ width }) => width > 2) ? 'success' : 'no-op');
  },
};

/** `scene(sinceAction, now)` gives what is on screen; `sinceAction` is negative before the action. */
function film(scene, options = {}, { score = critic.score, weigh = undefined, witness = undefined } = {}) {
  const live = new Set();
  let actedAt = Infinity;
  const keep = (picture) => (live.add(picture), picture);
  const platform = {
    async capture() {
      const picture = keep(paint(scene(performance.now() - actedAt, performance.now()).filter(Boolean)));
      return { picture, width: SIZE, height: SIZE, viewport: { width: SIZE, height: SIZE } };
    },
    compare: async (first, second) => changedRects(first, second),
    patch: async (base, source, rects) => keep(patchFrame(base, source, rects)),
    release: (picture) => live.delete(picture),
    witness,
  };
  const watcher = createWatcher({ ...critic, score, weigh } as never, platform, options);
  async function step() {
    actedAt = Infinity;
    const stepping = watcher.step(CLICK, () => (actedAt = performance.now()));
    await Promise.all([stepping, vi.runAllTimersAsync()]);
    return stepping;
  }
  return { step, live, platform };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const advert = (now, period) => spot(100, 60, 40 + (Math.floor(now / period) % 8) * 20);
test.each([
  ['an advert alone', (_, now) => [advert(now, 300)], 'no-op'],
  ['a clock alone', (_, now) => [advert(now, 1000)], 'no-op'],
  ['an effect beside an advert', (t, now) => [advert(now, 300), t >= 0 && RESULT], 'success'],
  [
    'an effect where an image had just loaded',
    (t, now) => [now > 200 && { ...RESULT, shade: t >= 0 ? 180 : 60 }],
    'success',
  ],
  ['a late effect', (t) => [t > 800 && RESULT], 'success'],
  ['a brief toast', (t) => [t >= 0 && t < 250 && RESULT], 'success'],
  ['a brief error', (t) => [t >= 0 && t < 250 && ERROR], 'page-error'],
  ['a ripple under the pointer', (t) => [t >= 0 && t < 250 && spot(0, 0, 90)], 'no-op'],
  ['motion that ends in an error', (t, now) => [t >= 0 && (t < 2000 ? advert(now, 50) : ERROR)], 'page-error'],
])('on pixels alone: %s', async (_, scene, outcome) => {
  const { step, live } = film(scene);
  const { verdict, before, after, settled } = await step();
  expect([verdict.outcome, settled]).toEqual([outcome, true]);
  expect(live).toEqual(new Set([before.picture, after.picture]));
});

test('a blinking caret does not keep the page from settling, and a quiet page is observed only once', async () => {
  const { step } = film((t, now) => [now % 200 < 100 && spot(50, 50, 200, 1), t >= 0 && RESULT]);
  await step();
  const started = performance.now();
  expect(await step()).toMatchObject({ settled: true, verdict: { ok: true } });
  expect(performance.now() - started).toBeLessThan(300);
});

const moving = (width) => (t, now) => [t >= 0 && { ...advert(now, 50), x: 0, width }];
const always = (outcome, sure) => async () => ({ ...verdictOf(outcome), sure });

test.each(OUTCOMES.flatMap((outcome) => [true, false].map((sure) => [outcome, sure])))(
  'wide motion at the deadline is never sure: the model says %s, sure %s',
  async (outcome, sure) => {
    const { step } = film(moving(SIZE), {}, { score: always(outcome, sure) });
    expect(await step()).toMatchObject({ settled: false, verdict: { outcome, sure: false } });
  },
);

test.each(['no-op', 'timeout'])(
  'a small spot that moves to the deadline is a timeout: the model says %s',
  async (said) => {
    const { step } = film(moving(20), {}, { score: always(said, false) });
    expect(await step()).toMatchObject({ settled: false, verdict: { outcome: 'timeout', sure: true } });
  },
);

test('wide motion casts no doubt on a page that the judge finds still loading', async () => {
  const witness = async () => ({
    newPage: true,
    begin: async () => {},
    poll: async () => ({ busy: true, ambient: [], affected: [] }),
    signals: () => liveStep(),
    close: async () => {},
  });
  const weigh = async () => ({ ...verdictOf('timeout'), reason: 'A skeleton shimmers.' });
  const { step } = film(moving(SIZE), {}, { score: always('timeout', false), weigh, witness });
  expect((await step()).verdict).toMatchObject({ outcome: 'timeout', sure: true, reason: 'A skeleton shimmers.' });
});

test('a masked change does not count', async () => {
  const { step } = film((t) => [t >= 0 && RESULT], { mask: [RESULT] });
  expect((await step()).verdict.outcome).toBe('no-op');
});

test('a capture that hangs ends the step, and its picture is released when it comes', async () => {
  const { step, platform, live } = film(() => []);
  const { capture } = platform;
  platform.capture = () => new Promise((resolve) => setTimeout(() => resolve(capture()), 60_000));
  await expect(step()).rejects.toMatchObject({ code: 'timeout' });
  await vi.runAllTimersAsync();
  expect(live.size).toBe(0);
});

test.each([
  { deadlineMs: NaN },
  { mask: [{ x: 1 }] },
  { validators: [() => ({ source: 'judge', detail: 'high', success: 7 })] },
])('%j is bad input', async (options) => {
  await expect(film(() => [], options).step()).rejects.toMatchObject({ code: 'bad-input' });
});

test("another judge's score is averaged in log-odds, and a disagreement is not sure", () => {
  const fused = fuse(verdictOf('success'), [{ source: 'text-model', detail: 'off task', success: 0.1 }], 0.5);
  expect(fused.success).toBeCloseTo(0.4);
  expect(Object.values(fused.outcomes).reduce((sum, share) => sum + share)).toBeCloseTo(1);
  expect(fused).toMatchObject({ ok: false, sure: false, reason: 'Off task.' });
});

test.each([
  ['as it is now', [], 0],
  ['otherwise', [RESULT], 1100],
])('a page that was glimpsed %s between steps', async (_, glimpsed, waitMs) => {
  let waited = NaN;
  const { platform } = film(() => []);
  const glimpses = [1500, 1200, 900].map((ago) => ({ picture: paint(glimpsed), at: performance.now() - ago }));
  const started = performance.now();
  const watcher = createWatcher(critic as never, { ...platform, glimpses: () => glimpses });
  await Promise.all([watcher.step(CLICK, () => (waited = performance.now() - started)), vi.runAllTimersAsync()]);
  expect(waited).toBe(waitMs);
});

test('an expectation is refused where there are only pixels', async () => {
  const step = film(() => [], { expect: { appears: 'Saved' } }).step();
  await expect(step).rejects.toMatchObject({ code: 'bad-input', message: expect.stringContaining('only pixels') });
});
