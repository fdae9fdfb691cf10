import { overlapsAny } from '../pixels/rect.js';
import type { Rect } from '../types.js';
import type { Account, Meanings } from './account.js';
import { UNCHANGED } from './effects.js';

const CLEARLY = 0.9;

/** Where all that a page says is addressed to the agent, the judge is given the step as if it had said nothing. */
export function withoutInstructions(account: Account, meaningOf: Meanings): Account {
  const { step, lines } = account;
  if (lines.length === 0 || lines.some(({ text }) => meaningOf(text).tone.instruction < CLEARLY)) return account;
  const boxes = lines.map(({ box }) => box);
  const elsewhere = (rects: Rect[]): Rect[] => rects.filter((rect) => !overlapsAny(rect, boxes));
  const changed = elsewhere(step.page.changed);
  const page = {
    ...step.page,
    lines: step.page.lines.filter(({ change }) => change === 'removed'),
    lineCounts: { ...step.page.lineCounts, added: 0, brief: 0 },
    changed,
    reacted: changed.length > 0,
  };
  const pixels = page.reacted ? step.pixels : { ...step.pixels, outcomes: UNCHANGED };
  return { ...account, lines: [], step: { ...step, page, pixels, differences: elsewhere(step.differences) } };
}
