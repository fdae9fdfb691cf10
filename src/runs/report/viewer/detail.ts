import { OUTCOMES } from '../../../core/types.js';
import type { StepRecord, TimelineRecord } from '../records.js';
import { showFrames } from './compare.js';
import { describeAction, STATUS_NAMES, statusOf } from './data.js';
import { fill, find, make } from './dom.js';
import { showLabel } from './labels.js';

export function showDetail(entry: TimelineRecord): void {
  const step = entry.kind === 'step' ? entry : undefined;
  find('#detail').dataset.status = statusOf(entry);
  fill('#step-id', String(entry.id));
  fill('#action', step ? describeAction(step.action) : 'Not judged');
  fill('#outcome', STATUS_NAMES[statusOf(entry)] + (step?.verdict.sure === false ? ', not sure' : ''));
  fill('#reason', entry.kind === 'step' ? entry.verdict.reason : entry.message);
  fill('#note', step?.note);
  fill('#task', step?.task);
  showLabel(step);
  for (const part of document.querySelectorAll<HTMLElement>('.judged')) part.hidden = !step;
  if (!step) return;
  showFrames(step);
  showShares(step);
}

function showShares({ verdict }: StepRecord): void {
  const rows = OUTCOMES.map((outcome) => {
    const share = `${Math.round(verdict.outcomes[outcome] * 100)}%`;
    const row = make('li', '', STATUS_NAMES[outcome], make('i'), make('span', '', share));
    row.dataset.status = outcome;
    row.style.setProperty('--share', share);
    return row;
  });
  find('#shares').replaceChildren(...rows);
}
