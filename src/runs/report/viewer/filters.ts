import type { TimelineRecord } from '../records.js';
import { entries, hasFailed, STATUS_NAMES, STATUSES, statusOf, type Status } from './data.js';
import { find, make } from './dom.js';
import { isCorrected, onLabelsChange } from './labels.js';

interface Filter {
  name: string;
  passes(entry: TimelineRecord): boolean;
  status?: Status;
}

const ALL: Filter = { name: 'All', passes: () => true };
const FILTERS: Filter[] = [
  ALL,
  { name: 'Failed', passes: hasFailed },
  { name: 'Corrected', passes: isCorrected },
  ...STATUSES.map((status): Filter => ({
    name: STATUS_NAMES[status],
    passes: (entry) => statusOf(entry) === status,
    status,
  })),
];

/** One button for each filter that lets something through. Returns a function that goes back to "All". */
export function showFilters(onFilter: (shown: TimelineRecord[]) => void): () => void {
  let chosen = ALL;
  const buttons = FILTERS.map((filter) => {
    const button = make('button', 'chip', filter.name, make('b'));
    if (filter.status) button.dataset.status = filter.status;
    button.addEventListener('click', () => choose(filter));
    return button;
  });

  function update(): void {
    for (const [index, filter] of FILTERS.entries()) {
      const { length } = entries.filter(filter.passes);
      const button = buttons[index]!;
      button.lastChild!.textContent = String(length);
      button.ariaPressed = String(filter === chosen);
      button.hidden = length === 0 && filter !== chosen;
    }
  }

  function choose(filter: Filter): void {
    chosen = entries.some(filter.passes) ? filter : ALL;
    update();
    onFilter(entries.filter(chosen.passes));
  }

  find('#filters').append(...buttons);
  onLabelsChange(update);
  update();
  return () => choose(ALL);
}
