import { expect, test } from 'vitest';
import { FrameStore, spareRoom } from '../../src/runs/report/frame-store.js';
import { screen } from '../support/screens.js';

const png = await screen().png().toBuffer();
const copy = await screen().jpeg().toBuffer();
const picture = { bytes: Buffer.concat([png], 3_000_000), width: 640, height: 400 };

async function heldExactly(store, paths) {
  const exact = [];
  for (const [id, path] of paths.entries()) {
    store.beginStep();
    const record = await store.recordOf({ id: String(id), path }, picture, async () => copy);
    store.add(record);
    exact.push(record.exact);
  }
  return exact;
}

test('a large picture that is no file is held as it is, while there is room', async () => {
  const paths = ['a.png', undefined, undefined, undefined];
  expect(await heldExactly(new FrameStore(4, 9_000_000), paths)).toEqual([false, true, true, false]);
});

test('a long run has no room to spare', async () => {
  expect(await heldExactly(new FrameStore(500, spareRoom(500)), [undefined])).toEqual([false]);
});
