import type { StepResult } from '../browser/index.js';
import { find, stamp } from './dom.js';
import { frameView } from './frame-view.js';
import { OUTCOME_NAMES, showVerdict } from './verdict-card.js';

const KEPT_STEPS = 24;
const THUMBNAIL_WIDTH = 400;

const list = find('#timeline');

/** Puts a step at the head of the timeline. Choosing it brings its verdict back. */
export function addToTimeline(
  { verdict, before, after }: StepResult<unknown, ImageBitmap>,
  description: string,
  milliseconds: number,
): void {
  const entry = stamp('entry', {
    '.outcome': `${verdict.ok ? '✓' : '✕'} ${OUTCOME_NAMES[verdict.outcome]}`,
    '.time': `${Math.round(milliseconds)} ms`,
    code: description,
  });
  entry.dataset.outcome = verdict.outcome;
  find('.before', entry).append(frameView(before.picture, THUMBNAIL_WIDTH));
  find('.after', entry).append(frameView(after.picture, THUMBNAIL_WIDTH, verdict.attention));
  find('button', entry).addEventListener('click', () => showVerdict(verdict, milliseconds));
  list.prepend(entry);
  list.children[KEPT_STEPS]?.remove();
  if (!list.matches(':hover, :focus-within')) list.scrollLeft = 0;
}
