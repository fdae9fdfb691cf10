import type { Finding } from '../../core/watch/fuse.js';
import type { Scroller } from '../probe/report.js';
import { LIKELY, type Case } from './signals.js';
import { wordsOf } from './words.js';

/** In many apps "the page" is an inner pane of at least this share of the viewport. */
const MAIN_PANE = 0.4;
const PAGE_WORDS = new Set(['page', 'window', 'document']);
const VAGUE_WORDS = new Set([...PAGE_WORDS, ...'of to in on and main content list panel pane area down up'.split(' ')]);

/** Which scroller moved. */
export function scrollTarget(step: Case): Finding | undefined {
  const { scrollers } = step.page;
  const moved = scrollers.filter((scroller) => scroller.moved);
  if (moved.length === 0 || step.hasNavigated) return undefined;

  const nameOf = ({ isPage, names }: Scroller): string => {
    if (isPage) return 'the page';
    return names.length > 0 ? `the pane ${step.quote(names[0])}` : 'an inner pane';
  };
  const scrolled = `${nameOf(moved[0])} scrolled`;
  const wrong = (meant: string, confidence?: number): Finding => ({
    source: 'scroll',
    detail: `${scrolled}, not ${meant}`,
    outcome: 'wrong-target',
    confidence,
  });

  const words = wordsOf(step.action.target ?? '');
  const fit = ({ names }: Scroller): number =>
    words.filter((word) => !VAGUE_WORDS.has(word) && names.some((name) => wordsOf(name).includes(word))).length;
  const bestFit = Math.max(...scrollers.map(fit));
  if (words.some((word) => PAGE_WORDS.has(word))) {
    if (bestFit === 0 && moved.every(({ isPage, size }) => !isPage && size < MAIN_PANE))
      return wrong('the page', LIKELY);
  } else if (bestFit > 0) {
    const meant = scrollers.filter((scroller) => fit(scroller) === bestFit);
    if (!meant.some((scroller) => scroller.moved)) return wrong(nameOf(meant[0]));
    return { source: 'scroll', detail: scrolled, outcome: 'success' };
  } else if (moved.every((scroller) => scroller.isBehindDialog)) {
    return wrong('the open dialog');
  } else if (words.length > 0 && scrollers.length > 1 && step.pixels.outcome === 'wrong-target') {
    // The words name nothing in the DOM, so only the critic can tell which pane they mean.
    return { source: 'scroll', detail: scrolled };
  }
  return { source: 'scroll', detail: scrolled, outcome: 'success' };
}
