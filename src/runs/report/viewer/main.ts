import { OUTCOMES } from '../../../core/types.js';
import type { TimelineRecord } from '../records.js';
import { flip, toggleAttention, toggleSideBySide } from './compare.js';
import { showCurve } from './curve.js';
import { entries, hasFailed, runs, statusOf } from './data.js';
import { showDetail } from './detail.js';
import { find } from './dom.js';
import { toggleLabel } from './labels.js';
import { markRun, showFilters, showIndex, showSummary } from './overview.js';
import { markEntry, showTimeline } from './timeline.js';

let shown = entries;
let current: TimelineRecord | undefined;

function select(entry: TimelineRecord | undefined): void {
  if (!entry) return;
  current = entry;
  // The index and the curve also reach steps that the filter hides.
  if (!shown.includes(entry)) return find('#filters button').click();
  markRun(entry.episode);
  markEntry(entry);
  showDetail(entry);
  showCurve(runs.get(entry.episode)!, entry, select);
}

function firstOfInterest(among: TimelineRecord[]): TimelineRecord | undefined {
  return among.find(hasFailed) ?? among.find((entry) => entry.kind === 'step') ?? among[0];
}

const move = (by: number) => (): void => select(shown[shown.indexOf(current!) + by]);

const KEYS = new Map<string, () => void>([
  ...['j', 'arrowdown', 'arrowright'].map((key) => [key, move(1)] as const),
  ...['k', 'arrowup', 'arrowleft'].map((key) => [key, move(-1)] as const),
  ...OUTCOMES.map((outcome, index) => [String(index + 1), () => toggleLabel(outcome)] as const),
  ['n', () => select(shown.slice(shown.indexOf(current!) + 1).find(hasFailed) ?? shown.find(hasFailed))],
  ['a', toggleAttention],
  ['s', toggleSideBySide],
  ['f', flip],
]);

addEventListener('keydown', (event) => {
  const command = KEYS.get(event.key.toLowerCase());
  const movesSlider = event.target === find('#slider') && /^Arrow(?:Left|Right)$/.test(event.key);
  if (!command || movesSlider || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command();
});

showSummary();
showIndex((run) => select(firstOfInterest(run)));
showFilters((status) => {
  shown = entries.filter((entry) => !status || statusOf(entry) === status);
  showTimeline(shown, select);
  select(shown.includes(current!) ? current : shown[0]);
});
showTimeline(shown, select);
find('#detail').hidden = entries.length === 0;
select(firstOfInterest(entries));
