import { plural } from '../../../core/text/plural.js';
import type { TimelineRecord } from '../records.js';
import { headlineOf } from '../summary.js';
import { hasFailed, job, runs, steps } from './data.js';
import { fill, find, make } from './dom.js';

export function showSummary(): void {
  const live = steps.filter((step) => step.live).length;
  const facts = [
    plural(runs.size, 'run'),
    job.shard && `shard ${job.shard.index} of ${job.shard.count}`,
    live > 0 && plural(live, 'live verdict'),
    // A live verdict had its watcher's threshold.
    live < steps.length && `threshold ${job.threshold}`,
  ];
  document.title = `${job.title}: VisCritic report`;
  fill('#title', job.title);
  fill('#headline', headlineOf(steps.filter(hasFailed).length, steps.length));
  fill('#job', facts.filter(Boolean).join(' · '));
}

const indexButtons = new Map<string, HTMLElement>();

export function showIndex(onPick: (run: TimelineRecord[]) => void): void {
  find('#index').hidden = runs.size < 2;
  for (const [name, run] of runs) {
    const judged = run.filter((entry) => entry.kind === 'step');
    const failed = judged.filter(hasFailed).length;
    const passed = judged[0]?.passed;
    const result = passed === undefined ? '' : passed ? 'task passed · ' : 'task failed · ';
    const tally = make(
      'span',
      failed ? 'tally has-failed' : 'tally',
      judged.length > 0 ? `${result}${failed}/${judged.length}` : 'not judged',
    );
    const button = make('button', '', make('span', 'name', make('bdi', '', name)), tally);
    button.title = `${name}: ${failed} of ${plural(judged.length, 'step')} failed`;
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
