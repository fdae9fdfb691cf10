import { expect as base, test } from '@playwright/test';
import type { Frame, Outcome } from '../core/types.js';
import { pixelsPerUnit } from '../core/watch/film.js';
import type { StepResult } from '../core/watch/watcher.js';
import { drawHeatmap } from '../node/heatmap.js';

async function attachHeatmap({ verdict, action, after }: StepResult<unknown, Frame>): Promise<void> {
  const by = pixelsPerUnit(after);
  const point = action.x === undefined || action.y === undefined ? {} : { x: action.x * by.x, y: action.y * by.y };
  const heatmap = await drawHeatmap(after.picture, { type: action.type, ...point }, verdict);
  await test.info().attach('viscritic-heatmap', { body: await heatmap.png().toBuffer(), contentType: 'image/png' });
}

/**
 * Playwright Test's `expect`, with a matcher for the result of a step. It attaches the heat map to the report.
 *
 * @example
 * await expect(await watcher.step(save, () => save.click())).toHaveOutcome('success');
 */
export const expect = base.extend({
  async toHaveOutcome(step: StepResult<unknown, Frame> | Promise<StepResult<unknown, Frame>>, expected: Outcome) {
    const result = await step;
    if (!result?.verdict) throw new TypeError('toHaveOutcome takes the result of watcher.step().');
    await attachHeatmap(result);
    const { outcome, reason, evidence, sure } = result.verdict;
    const lines = [
      `Expected ${this.isNot ? 'anything but ' : ''}${expected}, got ${outcome}${sure ? '' : ' (not sure)'}. ${reason}`,
      ...evidence.map(({ source, detail }) => `  ${source}: ${detail}`),
    ];
    return {
      name: 'toHaveOutcome',
      pass: outcome === expected,
      expected,
      actual: outcome,
      message: () => lines.join('\n'),
    };
  },
});
