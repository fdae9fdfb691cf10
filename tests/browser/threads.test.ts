import { expect, test } from 'vitest';
import { useTab } from './harness.js';

const tab = useTab({
  headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
});

test("with cross-origin isolation, the bundled worker starts the runtime's threads", async () => {
  const ending = await tab.page.evaluate(async () => {
    const critic = await kit.loadCritic({ backend: 'wasm', threads: 2 });
    return kit.ending(critic.score(kit.step()));
  });
  expect(ending).toBe('verdict');
  expect(tab.page.workers()).toHaveLength(2);
});
