import { OUTCOMES, type Changes, type Evidence } from '../../../core/types.js';
import type { StepRecord, TimelineRecord } from '../records.js';
import { showFrames } from './compare.js';
import { describeAction, STATUS_NAMES, statusOf } from './data.js';
import { fill, find, make, onClick } from './dom.js';
import { showLabel } from './review.js';

const detail = find('#detail');
const more = find('#more');
/** A run's text, which is cut to a few lines so that it cannot push the verdict out of view. */
const longTexts = [...detail.querySelectorAll<HTMLElement>('.long')];

export function showDetail(entry: TimelineRecord): void {
  const step = entry.kind === 'step' ? entry : undefined;
  detail.dataset.status = statusOf(entry);
  fill('#step-id', String(entry.id));
  fill('#action', entry.action ? describeAction(entry.action) : 'Not judged');
  fill('#outcome', STATUS_NAMES[statusOf(entry)] + (step?.verdict.sure === false ? ', not sure' : ''));
  find('#live').hidden = !step?.live;
  fill('#reason', entry.kind === 'step' ? entry.verdict.reason : entry.message);
  fill('#note', step?.note);
  fill('#task', entry.task);
  showLabel(step);
  for (const part of document.querySelectorAll<HTMLElement>('.judged')) part.hidden = !step;
  if (step) {
    showChanges(step.verdict.changes);
    showEvidence(step.verdict.evidence);
    fill('#evidence h3 span', step.live ? 'from the live page' : 'from the two pictures');
    showShares(step);
  }
  expand(false);
  showFrames(entry);
}

function expand(isOpen: boolean): void {
  detail.classList.toggle('expanded', isOpen);
  more.ariaExpanded = String(isOpen);
  more.textContent = isOpen ? 'Show less' : 'Show all';
  const overflowing = longTexts.filter((text) => text.scrollHeight > text.clientHeight + 1);
  more.hidden = !isOpen && overflowing.length === 0;
  for (const text of longTexts) {
    text.scrollTop = 0;
    if (isOpen && overflowing.includes(text)) text.tabIndex = 0;
    else text.removeAttribute('tabindex');
  }
}
const isExpanded = (): boolean => detail.classList.contains('expanded');
onClick('#more', () => expand(!isExpanded()));
addEventListener('resize', () => isExpanded() || expand(false));

function fact(name: string, texts: (string | undefined)[], className = ''): HTMLElement[] {
  const values = texts.flatMap((text) => (text ? make('dd', className, text) : []));
  return values.length > 0 ? [make('dt', '', name), ...values] : [];
}

function showChanges(changes: Changes | undefined): void {
  find('#changes').hidden = !changes;
  if (!changes) return;
  const facts = [
    ...fact('hit', [changes.hit]),
    ...fact('address', [changes.url]),
    ...fact('added', changes.added, 'added'),
    ...fact('removed', changes.removed, 'removed'),
  ];
  find('#changes dl').replaceChildren(...facts);
  find('#changes p').hidden = facts.length > 0;
}

function showEvidence(evidence: Evidence[] = []): void {
  find('#evidence').hidden = evidence.length === 0;
  find('#evidence dl').replaceChildren(...evidence.flatMap(({ source, detail }) => fact(source, [detail])));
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
