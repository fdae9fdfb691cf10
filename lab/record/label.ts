import type { Outcome, Rect } from '../../src/core/types.js';
import type { PageState } from './page/state.js';
import type { Move } from './scene.js';

export function changedItems(before: PageState, after: PageState): Rect[] {
  const only = (a: PageState, b: PageState): Rect[] =>
    Object.entries(a.items).flatMap(([key, box]) => (key in b.items ? [] : [box]));
  return [...only(after, before), ...only(before, after)];
}

/** What the DOM says came of a move that really ran; undefined where it leaves room for doubt. */
export function labelMove(move: Move, before: PageState, after: PageState, status: number): Outcome | undefined {
  if (status >= 400) return 'page-error';
  if (after.loading > before.loading || Object.keys(after.items).length < 4) return undefined;

  const submitted = move.submits || move.key === 'Enter' || move.target?.role === 'button';
  if (after.errors.some((error) => !before.errors.includes(error))) {
    const samePage = new URL(before.url).pathname === new URL(after.url).pathname;
    const refusal = /requir|invalid|valid |error|fail|must|please|not |cannot|refused|wrong|incorrect|no .* selected/i;
    // Galleries show sample alerts on request, and those are neither refusals nor clean successes.
    return (submitted || move.type === 'type') && samePage && after.errors.some((error) => refusal.test(error))
      ? 'page-error'
      : undefined;
  }

  const failure = /\b(error|failed|invalid|denied)\b/i;
  const says = ({ items }: PageState): boolean => Object.keys(items).some((key) => failure.test(key));
  if (move.target?.role !== 'link' && move.type !== 'type' && says(after) && !says(before)) return undefined;

  const changed = changedItems(before, after).length > 0;
  const focused = after.focusedField !== '' && after.focusedField !== before.focusedField;
  if (move.target?.role === 'text') return changed || focused ? undefined : 'no-op';
  if (move.type === 'type' && !move.submits) {
    const tail = move.text?.slice(-12) ?? '';
    return Object.keys(after.items).some((key) => key.includes(tail) && !(key in before.items)) ? 'success' : undefined;
  }
  if (changed || (focused && move.type === 'click')) return 'success';
  const inDoubt = after.classes !== before.classes || ['field', 'slider', 'checkbox'].includes(move.target?.role ?? '');
  return inDoubt || move.type === 'hover' ? undefined : 'no-op';
}
