// The WebGPU case runs the built worker, so it needs `npm run build` first.
import { expect, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { liveStepSaying } from '../support/live-step.js';
import { paint } from '../support/planes.js';

const shipped = await loadCritic();
const frames = { before: paint(640, 400), after: paint(640, 400, [40, 160, 260, 18]) };
const step = liveStepSaying('Your card was declined.', await shipped.score({ ...frames, action: { type: 'click' } }));
const expected = await shipped.weigh(step);
await shipped.close();

test.each(['wasm', 'webgpu'])('a folder without a judge borrows the shipped one, on %s', async (backend) => {
  const released = await loadCritic({ model: 'tests/release/formats/1/shipped', backend });
  const { success, changes } = await released.weigh(step).finally(() => released.close());
  expect(changes.added).toEqual(['Your card was declined.']);
  expect(Math.abs(success - expected.success)).toBeLessThan(0.02);
  await expect(released.weigh(step)).rejects.toMatchObject({ code: 'closed' });
});
