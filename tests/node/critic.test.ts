import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CriticError, loadCritic } from '../../src/node/index.js';
import { decodePicture } from '../../src/node/pictures.js';
import { OPEN_SETTINGS as action, scratchFolder, screen } from '../support/screens.js';

const folder = scratchFolder();
const [before, after] = [join(folder, 'café before.png'), join(folder, 'after.png')];
let critic;

beforeAll(async () => {
  await screen().toFile(before);
  await screen({ dialog: true }).toFile(after);
  critic = await loadCritic();
});
afterAll(() => critic.close());

test('accepts a click that opened its dialog, and rejects one that changed nothing', async () => {
  expect(critic.backend).toBe('wasm');
  expect(await critic.score({ before, after, action })).toMatchObject({ ok: true, outcome: 'success' });
  expect(await critic.score({ before, after: before, action })).toMatchObject({ ok: false, outcome: 'no-op' });
});

test('every form of a picture gives one verdict, and stays as it was', async () => {
  const expected = await critic.score({ before, after, action });
  const bytes = new Uint8Array(await readFile(after));
  const frame = await decodePicture(after);
  for (const form of [pathToFileURL(after), bytes, bytes.buffer, new Blob([bytes]), frame]) {
    expect(await critic.score({ before, after: form, action })).toEqual(expected);
  }
  expect(Buffer.compare(frame.data, (await decodePicture(bytes)).data)).toBe(0);
});

test.each([
  ['grey', () => screen().removeAlpha().toColourspace('b-w').png()],
  ['grey with alpha', () => screen().toColourspace('b-w').png()],
  ['paletted', () => screen().png({ palette: true, effort: 1 })],
  ['16-bit', () => screen().toColourspace('rgb16').png()],
  ['16-bit grey', () => screen().toColourspace('grey16').png()],
  ['JPEG', () => screen().jpeg()],
  ['WebP', () => screen().webp()],
])('a %s picture decodes to 8-bit RGBA', async (_, encode) => {
  const { data, width, height } = await decodePicture(await encode().toBuffer());
  expect([width, height, data.length]).toEqual([640, 400, 640 * 400 * 4]);
  expect(data[0]).toBeLessThan(60);
  expect(Math.min(...data.subarray(-4))).toBeGreaterThan(250);
});

test.each([
  [800, 500],
  [1, 1],
  [320, 9000],
])('an after picture of %i by %i pixels is ordinary input', async (width, height) => {
  const resized = await screen({ dialog: true }).resize(width, height, { fit: 'fill' }).png().toBuffer();
  const { success } = await critic.score({ before, after: resized, action });
  expect(success >= 0 && success <= 1).toBe(true);
});

test('bad input names its cause, and the critic works afterwards', async () => {
  const png = await readFile(after);
  const cases = [
    [{ after: join(folder, 'gone.png') }, 'bad-picture', /after picture .*gone\.png.* no such file/],
    [{ after: folder }, 'bad-picture', /folder/],
    [{ before: undefined }, 'bad-picture', /before picture is missing/],
    [{ after: new Uint8Array() }, 'bad-picture', /empty/],
    [{ after: png.subarray(0, 900) }, 'bad-picture', /cut short/],
    [{ after: Buffer.from(png).fill(7, 200, 900) }, 'bad-picture', /damaged/],
    [{ after: { data: new Uint8Array(12), width: 2, height: 2 } }, 'bad-picture', /12 bytes.* need 16/],
    [{ action: 'CLICK(1' }, 'bad-action', /closing/],
    [{ task: 'x'.repeat(100_001) }, 'too-large', /task/],
  ];
  for (const [change, code, message] of cases) {
    const error = await critic.score({ before, after, action, ...change }).catch((error) => error);
    expect(error).toBeInstanceOf(CriticError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  }
  expect((await critic.score({ before, after, action })).ok).toBe(true);
});

test('bad options and a missing or broken model are refused', async () => {
  await expect(loadCritic({ threshold: 50 })).rejects.toMatchObject({ code: 'bad-input' });
  await expect(loadCritic({ backend: 'cuda' })).rejects.toThrow(/backend must be/);
  await expect(loadCritic({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'aborted' });
  await expect(loadCritic({ model: join(folder, 'nowhere') })).rejects.toThrow(/nowhere.*no such file/);
  for (const file of ['manifest.json', 'critic.onnx', 'reader.onnx']) await writeFile(join(folder, file), 'broken');
  await expect(loadCritic({ model: folder })).rejects.toMatchObject({ code: 'bad-model' });
});

test('two critics answer at once without crossing, and one closes alone', async () => {
  const other = await loadCritic();
  const steps = [after, before, before, after].map((picture) => ({ before, after: picture, action }));
  const verdicts = await Promise.all([critic, other].flatMap((judge) => steps.map((step) => judge.score(step))));
  expect(verdicts.map(({ ok }) => ok)).toEqual([true, false, false, true, true, false, false, true]);

  const refused = expect(other.score(steps[0])).rejects.toMatchObject({ code: 'closed' });
  await Promise.all([other.close(), other.close(), refused]);
  await expect(other.score(steps[0])).rejects.toMatchObject({ code: 'closed' });
  expect(await critic.score(steps[0])).toEqual(verdicts[0]);
});
