import type { TimelineRecord } from '../records.js';
import { count, entries, hasFailed, job, runs, STATUS_NAMES, STATUSES, statusOf, type Status } from './data.js';
import { fill, find, make } from './dom.js';

export function showSummary(): void {
  const judged = entries.filter((entry) => entry.kind === 'step').length;
  const failed = entries.filter(hasFailed).length;
  const shard = job.shard && `shard ${job.shard.index} of ${job.shard.count}`;
  document.title = `${job.title}: VisCritic report`;
  fill('#title', job.title);
  fill('#headline', judged === 0 ? 'No step was judged' : `${failed || 'None'} of ${count(judged, 'step')} failed`);
  fill('#job', [count(runs.size, 'run'), shard, `threshold ${job.threshold}`].filter(Boolean).join(' · '));
}

/** One button for each status that occurs, and one for all. */
export function showFilters(onFilter: (status: Status | undefined) => void): void {
  const buttons = [undefined, ...STATUSES].flatMap((status) => {
    const { length } = entries.filter((entry) => !status || statusOf(entry) === status);
    if (status && length === 0) return [];
    const button = make('button', '', status ? STATUS_NAMES[status] : 'All', make('b', '', String(length)));
    if (status) button.dataset.status = status;
    button.ariaPressed = String(!status);
    button.addEventListener('click', () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      onFilter(status);
    });
    return [button];
  });
  find('#filters').append(...buttons);
}

const indexButtons = new Map<string, HTMLElement>();

export function showIndex(onPick: (run: TimelineRecord[]) => void): void {
  find('#index').hidden = runs.size < 2;
  for (const [name, run] of runs) {
    const steps = run.filter((entry) => entry.kind === 'step');
    const failed = steps.filter(hasFailed).length;
    const passed = steps[0]?.passed;
    const result = passed === undefined ? '' : passed ? 'task passed · ' : 'task failed · ';
    const tally = make(
      'span',
      failed ? 'tally has-failed' : 'tally',
      steps.length > 0 ? `${result}${failed}/${steps.length}` : 'not judged',
    );
    const button = make('button', '', make('span', 'name', make('bdi', '', name)), tally);
    button.title = `${name}: ${failed} of ${count(steps.length, 'step')} failed`;
    button.addEventListener('click', () => onPick(run));
    indexButtons.set(name, button);
    find('#index ol').append(make('li', '', button));
  }
}

export function markRun(name: string): void {
  find('#index [aria-current]')?.removeAttribute('aria-current');
  indexButtons.get(name)!.ariaCurrent = 'true';
  revealInList(indexButtons.get(name)!);
}

/** Scrolls the list alone; scrollIntoView would also move the page on a phone. */
export function revealInList(item: HTMLElement): void {
  const list = item.closest('ol')!;
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 3;
}
