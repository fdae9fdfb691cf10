import { grow, overlapsAny } from '../pixels/rect.js';
import { isSideChannel, writes } from './requests.js';
import type { LiveStep, Signals } from './signals.js';

/** Focus rings and hover shadows reach this far outside their element. */
export const RING = 8;
/** The frames' outcomes for a step that changed nothing. */
export const UNCHANGED = { success: 0, 'no-op': 1, 'wrong-target': 0, 'page-error': 0, timeout: 0 };

/** The DOM and the pixels both say that the action changed the same place. */
export function changedVisibly({ page, differences }: LiveStep): boolean {
  const places = page.changed.map((rect) => grow(rect, RING));
  return differences.some((rect) => overlapsAny(rect, places));
}

/** Pixels changed only where hover and focus styles come and go, or not at all. */
export function onlyRestyled({ page, differences }: LiveStep): boolean {
  const places = page.styled.map((rect) => grow(rect, RING));
  return differences.every((rect) => overlapsAny(rect, places));
}

/** The pointer came down, but only on a blank spot or on a layer over a control. */
export function wasSwallowed({ page: { touches }, outset }: Signals): boolean {
  return (
    touches.length > 0 &&
    touches.every(({ control, covered, isBlank }) => covered || (!control && isBlank && outset.aimed))
  );
}

/** A dead link to "#" changes the address too. */
export const hasNewUrl = ({ page, outset }: Pick<Signals, 'page' | 'outset'>): boolean =>
  page.url.replace(/#$/, '') !== outset.url.replace(/#$/, '');

/** Anything at all came of the action, visible or not. A layer that took the click and went away does not count. */
export function hadAnyEffect(signals: Signals): boolean {
  const { page, tabs, downloads, dialogs, exceptions } = signals;
  return (
    (page.reacted && (!wasSwallowed(signals) || page.lineCounts.added + page.lineCounts.brief > 0)) ||
    page.submitted ||
    page.unexplainedFor !== undefined ||
    page.url !== signals.outset.url ||
    page.fields.some(({ before, now }) => before !== now) ||
    page.panes.some(({ hasMoved }) => hasMoved) ||
    signals.hasRequested ||
    signals.hasNavigated ||
    signals.standingDialog !== undefined ||
    tabs.length + downloads.length + dialogs.length + exceptions.length + page.unseen.length > 0
  );
}

/** Nothing lasts of the action and nothing has left the page, whatever dialogs it opened. */
export function leftNothing({ page, outset, ...browser }: Signals): boolean {
  const { requests, navigation, tabs, downloads, exceptions, hasNavigated, hasClosed } = browser;
  const { added, removed, brief } = page.lineCounts;
  const sent = requests.filter((request) => !isSideChannel(request));
  return (
    added + removed + brief + page.changed.length + page.unseen.length === 0 &&
    sent.length + tabs.length + downloads.length + exceptions.length === 0 &&
    !(navigation || hasNavigated || hasClosed || page.isOpaque || hasNewUrl({ page, outset })) &&
    page.fields.every(({ before, now }) => before === now)
  );
}

/**
 * True only if the action provably did not get through. A click that reached its control does not qualify even when
 * nothing followed, since a handler can act without leaving a trace.
 */
export function neverLanded(step: LiveStep): boolean {
  const { action, page } = step;
  if (page.isOpaque || hadAnyEffect(step) || (page.reacted && !onlyRestyled(step))) return false;
  if (action.type === 'click') return page.touches.length === 0 || wasSwallowed(step);
  const reachedOnlyFields = page.touches.every(({ control }) => !control || ['field', 'select'].includes(control.role));
  return (action.type === 'type' || action.type === 'select') && reachedOnlyFields;
}

/** Something left the page that a server may have acted on, and no answer says that it did not. */
export function mayHaveSubmitted({ page, navigation, requests, hasRequested }: Signals): boolean {
  const sent = [...requests, ...page.requests, ...(navigation ? [navigation] : [])];
  const wasRefused = ({ url }: (typeof sent)[number]): boolean =>
    sent.some(
      ({ url: other, state, answer }) =>
        other === url && (answer?.refuses || (typeof state === 'number' && state >= 400 && state < 500)),
    );
  const hasWritten = sent.some(
    (one) => URL.canParse(one.url) && writes(one) && !isSideChannel(one) && !wasRefused(one),
  );
  return (
    hasWritten || page.unseen.includes('socket') || page.isOpaque || (page.submitted && hasRequested && !sent.length)
  );
}
