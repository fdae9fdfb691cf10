import type { Finding } from '../../core/watch/fuse.js';
import type { Sight } from '../../core/watch/platform.js';
import { grow, overlapsAny } from '../../core/watch/rects.js';
import { LIKELY, type Case, type Signals } from './signals.js';
import { nameOf, reachedTarget, wasSwallowed } from './target.js';

/** Focus rings and hover shadows reach this far outside their element. */
const RING = 8;

export function hasNewText({ messages }: Signals['page']): boolean {
  return messages.some((message) => !message.isGone && message.isOnScreen);
}

/** The DOM and the pixels both say that the action changed the same place. */
function changedVisibly(step: Signals & Sight): boolean {
  const { page, changes } = step;
  // Once a layer has gone, the control under it shows its hover style.
  if (wasSwallowed(step) && onlyRestyled(step) && !hasNewText(page)) return false;
  const places = page.changed.map((rect) => grow(rect, RING));
  // Content that overflows its element, as menus and dialogs do, shows outside the element's box.
  return changes.some((rect) => overlapsAny(rect, places)) || (page.reacted && hasNewText(page) && changes.length > 0);
}

function onlyRestyled({ page, changes }: Signals & Sight): boolean {
  const places = page.styled.map((rect) => grow(rect, RING));
  return changes.every((rect) => overlapsAny(rect, places));
}

export function showsEffect(step: Signals & Sight): boolean {
  return step.page.fields.some(({ before, now }) => before !== now) || !onlyRestyled(step) || changedVisibly(step);
}

/** Anything at all came of the action, visible or not. A layer that took the click and went away does not count. */
export function hadAnyEffect(signals: Signals): boolean {
  const { page, tabs, downloads, dialogs, exceptions } = signals;
  return (
    (page.reacted && (!wasSwallowed(signals) || page.messages.length > 0)) ||
    page.submitted ||
    page.unexplainedFor !== undefined ||
    page.url !== signals.startUrl ||
    page.fields.some(({ before, now }) => before !== now) ||
    page.scrollers.some((scroller) => scroller.moved) ||
    signals.hasRequested ||
    signals.hasNavigated ||
    tabs.length + downloads.length + dialogs.length + exceptions.length + page.unseen.length > 0
  );
}

/** The control in the before frame never got the click, yet the page changed: a late backdrop took it, say. */
export function strayClick(step: Case): Finding | undefined {
  const { action, scene, presses, pixels, page } = step;
  const hasMissed = wasSwallowed(step) && !presses.some((press) => press.isOnAim);
  if (action.type !== 'click' || !scene.aimed || !hasMissed || !page.reacted || !pixels.ok || !showsEffect(step))
    return undefined;
  const detail = `the page changed, but the click never reached ${nameOf(step, scene.aimed)}`;
  return { source: 'target', detail, outcome: 'wrong-target', confidence: LIKELY };
}

/** Small, distant and brief effects, which the critic overlooks or takes for another element's. */
export function domEffect(step: Case): Finding | undefined {
  const { action, page, pixels } = step;
  if (!['click', 'key', 'select', 'drag', 'hover'].includes(action.type) || step.hasNavigated) return undefined;
  const toast = page.reacted ? page.messages.find((message) => message.isGone && message.isOnScreen) : undefined;
  const isLasting = changedVisibly(step);
  // "Saving…" and then nothing is not a confirmation.
  if (!isLasting && (!toast || /(…|\.\.\.)$|^(loading|please wait)/i.test(toast.text))) return undefined;

  const detail =
    isLasting || !toast
      ? 'the page changed in answer to the action'
      : `the page briefly said ${step.quote(toast.text)}`;
  const wasMeant = action.type === 'key' || reachedTarget(step);
  // A change without words may be a spinner or a skeleton, and red words may be an error.
  const mayBeLoading = !hasNewText(page) && (step.isMoving || pixels.outcome === 'timeout');
  const mayBeError = pixels.outcome === 'page-error' && page.messages.some((message) => message.isRed);
  if (mayBeLoading || mayBeError) return undefined;
  const overrules =
    pixels.outcome === 'no-op' ? !wasSwallowed(step) : wasMeant && (pixels.outcome === 'wrong-target' || !pixels.sure);
  return pixels.ok || overrules ? { source: 'dom', detail, outcome: 'success', confidence: LIKELY } : undefined;
}

/** Nothing changed but hover and focus styles, or the click was lost on an inert layer. */
export function noEffect(step: Case): Finding | undefined {
  const { action, page } = step;
  if (!['click', 'key', 'type', 'select', 'scroll'].includes(action.type) || page.isOpaque || step.hasNavigated)
    return undefined;
  if (wasSwallowed(step) && !hadAnyEffect(step) && !(page.reacted && showsEffect(step))) {
    return { source: 'target', detail: 'the click landed on something inert, not on a control', outcome: 'no-op' };
  }
  if (showsEffect(step)) return undefined;
  // A key may move a caret or a selection, which nothing here sees.
  if (action.type === 'key' && page.focus?.control.role === 'field') return undefined;
  if (hadAnyEffect(step)) {
    return { source: 'dom', detail: 'nothing that lasts changed on the page', outcome: 'no-op', confidence: LIKELY };
  }
  return { source: 'dom', detail: 'the page did not react', outcome: 'no-op' };
}

export function unexplainedChange({ page }: Case): Finding | undefined {
  if (page.unexplainedFor === undefined) return undefined;
  return { source: 'dom', detail: 'the page changed late, and nothing ties that to the action', doubt: true };
}
