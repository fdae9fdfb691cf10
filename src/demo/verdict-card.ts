import { OUTCOMES, type Changes, type Outcome } from '../core/types.js';
import { find, stamp } from './dom.js';
import { FAULTS } from './faults.js';
import type { Played } from './move.js';
import { answerTo } from './pixel-diff/pixel-diff.js';

export const OUTCOME_NAMES: Record<Outcome, string> = {
  success: 'Success',
  'no-op': 'No-op',
  'wrong-target': 'Wrong target',
  'page-error': 'Page error',
  timeout: 'Timeout',
};

/** A reason's quotations are JSON strings. */
const QUOTATION = /("(?:[^"\\]|\\.)*")/;
const MOST_CHANGES = 3;

const card = find('#verdict');
const evidence = find('#evidence');
const critic = find('.critic', card);
const rival = find('.rival', card);
const rows = OUTCOMES.map((outcome) => {
  const row = stamp('share', { dt: OUTCOME_NAMES[outcome], dd: '–' });
  row.dataset.outcome = outcome;
  return { outcome, row };
});
find('.shares', evidence).append(...rows.map(({ row }) => row));

/** Each quotation keeps its own direction, so that Arabic words do not reorder the English around them. */
export function withQuotations(reason: string): (string | HTMLElement)[] {
  return reason
    .split(QUOTATION)
    .map((part, index) => (index % 2 ? stamp('quotation', { bdi: part.slice(1, -1) }) : part));
}

function say(headline: string, ...detail: (string | HTMLElement)[]): void {
  find('.outcome', critic).textContent = headline;
  find('.reason', critic).replaceChildren(...detail);
}

function mark(side: HTMLElement, isRight: boolean | undefined): void {
  const badge = find('.mark', side);
  badge.hidden = isRight === undefined;
  badge.textContent = badge.dataset.mark = isRight ? 'correct' : 'mistaken';
}

function showChanges({ added, removed }: Changes): void {
  const lines = [...added.map((text) => ['Added', text]), ...removed.map((text) => ['Removed', text])];
  const items = lines.slice(0, MOST_CHANGES).map(([kind, text]) => stamp('change', { b: kind, bdi: text }));
  find('.changes', evidence).replaceChildren(...items);
}

export function announce(words: string): void {
  find('#announcement').textContent = words;
}

export function showVerdict({ move, verdict, truth, changed, milliseconds }: Played): void {
  card.dataset.outcome = verdict.outcome;
  say(OUTCOME_NAMES[verdict.outcome], ...withQuotations(verdict.reason));
  find('.detail', critic).textContent = `${verdict.sure ? 'sure' : 'not sure'} · ${Math.round(milliseconds)} ms`;
  mark(critic, truth && truth === verdict.outcome);

  const answer = answerTo(changed);
  find('.outcome', rival).textContent = answer.words;
  find('.detail', rival).textContent = answer.detail;
  mark(rival, truth && (truth === 'success') === answer.ok);

  const broken = move.fault && `${FAULTS[move.fault].name}: ${FAULTS[move.fault].effect}.`;
  find('.truth', evidence).textContent = broken ?? 'Nothing.';
  showChanges(verdict.changes);
  for (const { outcome, row } of rows) {
    const share = `${Math.round(verdict.outcomes[outcome] * 100)}%`;
    row.style.setProperty('--share', share);
    find('dd', row).textContent = share;
  }
}

/** In place of a verdict. */
export function showStatus(headline: string, detail: string): void {
  delete card.dataset.outcome;
  say(headline, detail);
  find('.outcome', rival).textContent = '–';
  for (const side of [critic, rival]) {
    find('.detail', side).textContent = '';
    mark(side, undefined);
  }
}

export function showFailure(error: unknown): void {
  // An error from the shop's frame is no instance of this page's `Error`.
  const message = (error as Partial<Error> | undefined)?.message ?? String(error);
  showStatus('No verdict', message);
  announce(message);
}
