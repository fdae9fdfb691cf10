import { expect } from 'vitest';

/** Every app shows the critic a change. Whether it was the right one is for the model's own tests. */
export function expectVerdict(verdict) {
  expect(verdict.success).toBeGreaterThan(0);
  expect(verdict.success).toBeLessThan(1);
  expect(verdict.regions).not.toEqual([]);
}
