import type { TimelineRecord } from '../records.js';
import { describeAction, runs, shortIdOf, STATUS_NAMES, statusOf } from './data.js';
import { find, make } from './dom.js';
import { isCorrected, labelOf, onLabelsChange } from './labels.js';
import { revealInList } from './overview.js';

const list = find('#timeline ol');
const buttons = new Map<TimelineRecord, HTMLElement>();

export function showTimeline(entries: TimelineRecord[], select: (entry: TimelineRecord) => void): void {
  buttons.clear();
  list.replaceChildren();
  for (const [index, entry] of entries.entries()) {
    if (runs.size > 1 && entry.episode !== entries[index - 1]?.episode) {
      list.append(make('li', 'run name', make('bdi', '', entry.episode)));
    }
    const status = statusOf(entry);
    const button = make(
      'button',
      '',
      make('span', 'number name', make('bdi', '', shortIdOf(entry))),
      make('span', 'words', entry.action ? describeAction(entry.action) : 'message' in entry ? entry.message : ''),
      make('span', 'status', STATUS_NAMES[status]),
      make('span', 'label'),
    );
    button.dataset.status = status;
    // The list is one stop for the Tab key; the arrow keys move within it.
    button.tabIndex = -1;
    button.addEventListener('click', () => select(entry));
    buttons.set(entry, button);
    list.append(make('li', '', button));
  }
  showLabels();
}

function showLabels(): void {
  for (const [entry, button] of buttons) {
    const label = labelOf(entry);
    const mark = button.lastElementChild as HTMLElement;
    if (mark.dataset.status === label) continue;
    button.classList.toggle('corrected', isCorrected(entry));
    if (!label) {
      delete mark.dataset.status;
      mark.replaceChildren();
      continue;
    }
    mark.dataset.status = label;
    const [sign, words] = isCorrected(entry) ? [STATUS_NAMES[label], 'corrected to '] : ['✓', 'confirmed '];
    mark.replaceChildren(make('span', 'unseen', words), sign);
  }
}
onLabelsChange(showLabels);

export function markEntry(entry: TimelineRecord): void {
  const previous = list.querySelector<HTMLElement>('[aria-current]');
  if (previous) Object.assign(previous, { ariaCurrent: null, tabIndex: -1 });
  const button = Object.assign(buttons.get(entry)!, { ariaCurrent: 'step', tabIndex: 0 });
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  revealInList(button);
}
