import { OUTCOMES } from '../../../core/types.js';
import type { TimelineRecord } from '../records.js';
import { flip, toggleAttention, toggleSideBySide } from './compare.js';
import { onCurvePick, showCurve } from './curve.js';
import { end, entries, hasFailed, runs } from './data.js';
import { showDetail } from './detail.js';
import { fill, find, onClick, setUsable } from './dom.js';
import { showFilters } from './filters.js';
import { markRun, showIndex, showSummary } from './overview.js';
import { toggleLabel } from './review.js';
import { keep, recall } from './storage.js';
import { markEntry, showTimeline } from './timeline.js';

let shown = entries;
let current: TimelineRecord | undefined;

function select(entry: TimelineRecord | undefined): void {
  if (!entry) return;
  current = entry;
  // The index and the curve also reach steps that the filter hides.
  if (!shown.includes(entry)) return showAll();
  markRun(entry.episode);
  markEntry(entry);
  showDetail(entry);
  showCurve(runs.get(entry.episode)!, entry);
  fill('#position', `${shown.indexOf(entry) + 1} of ${shown.length}`);
  setUsable('#previous', entry !== shown[0]);
  setUsable('#next', entry !== shown.at(-1));
  setUsable('#next-failure', (nextFailure() ?? entry) !== entry);
  keep('sessionStorage', end.digest, String(entries.indexOf(entry)));
}

/** On a phone the lists lie below the step, which must come back into view. */
function open(entry: TimelineRecord | undefined): void {
  select(entry);
  if (find('#detail').getBoundingClientRect().top < 0) find('#detail').scrollIntoView();
}

function firstOfInterest(among: TimelineRecord[]): TimelineRecord | undefined {
  return among.find(hasFailed) ?? among.find((entry) => entry.kind === 'step') ?? among[0];
}

function nextFailure(): TimelineRecord | undefined {
  return shown.slice(shown.indexOf(current!) + 1).find(hasFailed) ?? shown.find(hasFailed);
}

const move = (by: number) => (): void => open(shown[shown.indexOf(current!) + by]);

const KEYS = new Map<string, () => void>([
  ...['j', 'arrowdown', 'arrowright'].map((key) => [key, move(1)] as const),
  ...['k', 'arrowup', 'arrowleft'].map((key) => [key, move(-1)] as const),
  ...OUTCOMES.map((outcome, index) => [String(index + 1), () => toggleLabel(outcome)] as const),
  ['home', () => open(shown[0])],
  ['end', () => open(shown.at(-1))],
  ['n', () => open(nextFailure())],
  ['c', () => toggleLabel()],
  ['a', toggleAttention],
  ['s', toggleSideBySide],
  ['f', flip],
]);

addEventListener('keydown', (event) => {
  const command = KEYS.get(event.key.toLowerCase());
  const movesSlider = event.target === find('#slider') && /^(?:ArrowLeft|ArrowRight|Home|End)$/.test(event.key);
  if (!command || movesSlider || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command();
});
onClick('#previous', move(-1));
onClick('#next', move(1));
onClick('#next-failure', () => open(nextFailure()));
onCurvePick(select);

showSummary();
showIndex((run) => open(firstOfInterest(run)));
const showAll = showFilters((passed) => {
  shown = passed;
  showTimeline(shown, open);
  select(shown.includes(current!) ? current : shown[0]);
});
showTimeline(shown, open);
find('#detail').hidden = entries.length === 0;
select(entries[Number(recall('sessionStorage', end.digest) ?? NaN)] ?? firstOfInterest(entries));
