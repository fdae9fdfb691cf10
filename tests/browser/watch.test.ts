import { expect, test } from 'vitest';
import { useTab } from './harness.js';

const tab = useTab();
const TIMING = { observeMs: 0, quietMs: 50, patienceMs: 0, deadlineMs: 20_000 };
const load = () => tab.page.evaluate(async () => void (globalThis.critic = await kit.loadCritic()));

test.each(['shareTab', 'domCamera'] as const)('%s sees the action, and never an overlay', async (name) => {
  await load();
  const result = await tab.page.evaluate(
    async ([name, timing]) => {
      const camera = await kit[name]();
      const watcher = kit.watch(critic, camera, { overlay: kit.createOverlay(), ...timing });
      const action = { type: 'click', ...kit.centreOf(kit.$('#add')), target: 'Add milk' } as const;
      const added = await watcher.step(action, () => (kit.$('#add').click(), 'done'));
      const item = kit.$('#list li:last-child').getBoundingClientRect();
      const scale = added.after.height / innerHeight;
      const ring = kit.centreOf(kit.mark('.point'));
      await kit.nextPaint();

      // The watcher's own overlay is on show, and another one appears in the middle of the step.
      const idle = await watcher.step(action, () => (kit.highlight('#inner'), kit.nextPaint()));
      await kit.nextPaint();
      const direct = (await camera.grab()) as ImageBitmap;
      const frames = [idle.before.picture, idle.after.picture, direct];
      return {
        value: added.value,
        seesItem: added.verdict.regions.some(({ y, height }) => y < item.bottom * scale && y + height > item.y * scale),
        ringMiss: Math.hypot(ring.x - action.x, ring.y - action.y),
        idle: idle.verdict.outcome,
        strayPixels: frames.map((frame) => kit.differingPixels(added.after.picture, frame)),
      };
    },
    [name, TIMING] as const,
  );
  expect(result).toEqual({ value: 'done', seesItem: true, ringMiss: 0, idle: 'no-op', strayPixels: [0, 0, 0] });
  expect(await tab.page.locator('.verdict:visible').count()).toBe(2);
});

test('shareTab keeps a still page painting until its first frame, and gives up if none comes', async () => {
  const result = await tab.page.evaluate(async () => {
    let stream;
    HTMLMediaElement.prototype.play = function () {
      stream = this.srcObject;
      return new Promise(() => {});
    };
    const ending = kit.ending(kit.shareTab());
    while (!stream) await kit.nextPaint();
    const painting = document.getAnimations().length;
    return { painting, ending: await ending, left: document.getAnimations().length, isSharing: stream.active };
  });
  expect(result).toEqual({ painting: 1, ending: expect.stringContaining('timeout'), left: 0, isSharing: false });
});

test('the DOM camera draws the scrolled viewport, and is fetched only when used', async () => {
  const isFetched = () => tab.requests.some((url) => url.includes('snapdom'));
  expect(isFetched()).toBe(false);
  const { size, viewport, colour } = await tab.page.evaluate(async () => {
    kit.$('#far').scrollIntoView({ block: 'center' });
    const { data, width, height } = kit.pixelsOf((await kit.domCamera().grab()) as HTMLCanvasElement);
    const { right, top } = kit.$('#far').getBoundingClientRect();
    const corner = (Math.round(top + 3) * width + Math.round(right - 3)) * 4;
    return { size: [width, height], viewport: [innerWidth, innerHeight], colour: [...data.slice(corner, corner + 3)] };
  });
  expect(size).toEqual(viewport);
  expect(colour).toEqual([0, 0, 255]);
  expect(isFetched()).toBe(true);
});

test('a canvas in the page takes actions and masks in viewport pixels', async () => {
  await load();
  const { scored, outcomes } = await tab.page.evaluate(async (timing) => {
    const canvas = document.body.appendChild(kit.screen());
    canvas.style.cssText = 'position: fixed; left: 100px; top: 50px; width: 160px; height: 120px';
    const draw = (noteY?: number) => canvas.getContext('2d')!.drawImage(kit.screen(noteY), 0, 0);
    let scored;
    const spy: typeof critic = { ...critic, score: (step) => ((scored = step.action), critic.score(step)) };
    const watcher = kit.watch(spy, canvas, timing);
    const seen = await watcher.step('CLICK(127, 63)', () => draw(100));
    const masked = await watcher.step('CLICK(127, 63)', () => draw(), {
      mask: [{ x: 100, y: 95, width: 160, height: 30 }],
    });
    return { scored, outcomes: [seen, masked].map(({ verdict }) => verdict.regions.length > 0) };
  }, TIMING);
  expect(scored).toMatchObject({ x: 54, y: 26 });
  expect(outcomes).toEqual([true, false]);
});

test('a video and a function are cameras too', async () => {
  await load();
  const changed = await tab.page.evaluate(async (timing) => {
    const canvas = kit.screen();
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
    await video.play();
    const draw = (noteY: number) => {
      canvas.getContext('2d')!.drawImage(kit.screen(noteY), 0, 0);
      return new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    };
    const steps = [
      await kit.watch(critic, video, timing).step('click Save', () => draw(60)),
      await kit.watch(critic, () => kit.fileOf(canvas), timing).step('click Save', () => draw(160)),
    ];
    return steps.map(({ verdict }) => verdict.regions.length > 0);
  }, TIMING);
  expect(changed).toEqual([true, true]);
});

test("a failed capture is a CriticError, and the action's own error passes through", async () => {
  await load();
  const endings = await tab.page.evaluate(async (timing) => {
    const step = (camera: Parameters<typeof kit.watch>[1], perform = () => {}) =>
      kit.ending(kit.watch(critic, camera, timing).step('click Save', perform));
    const stopped = await kit.shareTab();
    stopped.close();
    return [
      await step(stopped),
      await step(() => Promise.reject(new Error('no lens'))),
      await step(kit.screen(), () => void new Array(-1)),
      await step(kit.screen()),
    ];
  }, TIMING);
  expect(endings).toEqual([
    expect.stringMatching(/^CriticError capture-failed: .*no longer shared/),
    expect.stringMatching(/^CriticError capture-failed: .*no lens/),
    expect.stringMatching(/^RangeError/),
    'verdict',
  ]);
});

test('a missing element for the camera, and an element for the action, are named', async () => {
  await load();
  const endings = await tab.page.evaluate(() =>
    Promise.all([
      kit.ending((async () => kit.domCamera(kit.$('#nowhere')))()),
      kit.ending(kit.watch(critic, kit.domCamera()).step(kit.$('#add'), () => {})),
    ]),
  );
  expect(endings).toEqual([
    expect.stringMatching(/bad-input: .* not null/),
    expect.stringMatching(/bad-action: An element/),
  ]);
});
