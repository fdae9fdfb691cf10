// The critic shares its thread with the agent that it judges.
import { openAsBlob, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { paint } from '../support/planes.js';
import { scratchFolder } from '../support/screens.js';

const folder = scratchFolder();
const critic = await loadCritic();
afterAll(() => critic.close());

const stepAt = (x) => ({ before: paint(128, 24), after: paint(128, 24, [x, 4, 12, 12]), action: 'CLICK(9, 9)' });
const pngOf = ({ data, width, height }) =>
  sharp(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();

test('100 calls at once each get their own answer, and the event loop turns between them', async () => {
  let turns = 0;
  let ticker = setImmediate(function tick() {
    turns++;
    ticker = setImmediate(tick);
  });
  const places = Array.from({ length: 100 }, (_, x) => x);
  const verdicts = await Promise.all(places.map((x) => critic.score(stepAt(x))));
  clearImmediate(ticker);
  expect(verdicts.map(({ regions }) => regions[0].x)).toEqual(places);
  expect(turns).toBeGreaterThanOrEqual(99);
});

test('a timer can abort a loop of calls, and the next call works', async () => {
  const signal = AbortSignal.timeout(1);
  async function loop() {
    for (let call = 0; call < 300; call++) await critic.score(stepAt(0), { signal });
  }
  await expect(loop()).rejects.toMatchObject({ code: 'aborted' });
  expect((await critic.score(stepAt(5))).regions).toMatchObject([{ x: 5 }]);
});

test('a controller in place of its signal, a transferred buffer and a stale Blob are CriticErrors', async () => {
  const step = stepAt(0);
  await expect(critic.score(step, { signal: new AbortController() })).rejects.toMatchObject({ code: 'bad-input' });

  const transferred = new ArrayBuffer(8);
  structuredClone(transferred, { transfer: [transferred] });
  const path = join(folder, 'stale.png');
  writeFileSync(path, await pngOf(step.after));
  const stale = await openAsBlob(path);
  writeFileSync(path, 'changed');
  for (const after of [transferred, stale]) {
    await expect(critic.score({ ...step, after })).rejects.toMatchObject({ code: 'bad-picture' });
  }
});

test('a transparent picture, named by a file URL as text, gives the verdict of a white one', async () => {
  const step = stepAt(20);
  const path = join(folder, 'écran 1.png');
  writeFileSync(path, await pngOf({ ...step.after, data: clearWhite(step.after.data) }));
  expect(await critic.score({ ...step, after: pathToFileURL(path).href })).toEqual(await critic.score(step));
});

function clearWhite(data) {
  return data.map((value, index) => (data[index - (index % 4)] === 255 ? 0 : value));
}
