import { messageOf } from '../core/errors.js';
import { OUTCOMES, type Changes, type LoadProgress, type Outcome, type Verdict } from '../core/types.js';
import { find, stamp } from './dom.js';

export const OUTCOME_NAMES: Record<Outcome, string> = {
  success: 'Success',
  'no-op': 'No-op',
  'wrong-target': 'Wrong target',
  'page-error': 'Page error',
  timeout: 'Timeout',
};

const card = find('#verdict');
const progressBar = find<HTMLProgressElement>('#progress');
const rows = OUTCOMES.map((outcome) => {
  const row = stamp('share', { dt: OUTCOME_NAMES[outcome], span: '–' });
  row.dataset.outcome = outcome;
  return { outcome, row };
});
find('.shares', card).append(...rows.map(({ row }) => row));

const MOST_CHANGES = 3;

function describe({ hit, url, added, removed }: Changes): string[] {
  const lists = { Hit: hit ? [hit] : [], Added: added, Removed: removed, Address: url ? [url] : [] };
  return Object.entries(lists)
    .filter(([, lines]) => lines.length > 0)
    .map(([name, lines]) => `${name}: ${lines.join(' · ')}`)
    .slice(0, MOST_CHANGES);
}

function say(headline: string, detail: string, changes: string[] = []): void {
  const items = changes.map((text) => Object.assign(document.createElement('li'), { textContent: text, title: text }));
  find('.changes', card).replaceChildren(...items);
  find('.outcome', card).textContent = headline;
  find('.reason', card).textContent = detail;
}

export function showProgress({ stage, loaded, total }: LoadProgress): void {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  progressBar.hidden = stage === 'ready';
  if (stage === 'download' && total > 0) {
    progressBar.value = loaded / total;
    say('Loading', `${megabytes(loaded)} of ${megabytes(total)} MB of the model.`);
  } else if (stage === 'compile') {
    progressBar.removeAttribute('value');
    say('Loading', 'Starting the runtime.');
  } else if (stage === 'ready') {
    say('Ready', 'Waiting for the first action.');
  }
}

export function showVerdict(verdict: Verdict, milliseconds: number): void {
  card.dataset.outcome = verdict.outcome;
  say(OUTCOME_NAMES[verdict.outcome], verdict.reason, describe(verdict.changes));
  find('.time', card).textContent = `${verdict.sure ? 'sure' : 'not sure'} · ${Math.round(milliseconds)} ms`;
  for (const { outcome, row } of rows) {
    const share = `${Math.round(verdict.outcomes[outcome] * 100)}%`;
    row.style.setProperty('--share', share);
    find('span', row).textContent = share;
  }
}

export function showFailure(error: unknown): void {
  delete card.dataset.outcome;
  progressBar.hidden = true;
  say('No verdict', messageOf(error));
  find('#announcement').textContent = messageOf(error);
}
