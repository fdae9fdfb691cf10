// What the DOM and the network say came of a move. Every rule gives up rather than guess.
import type { Outcome } from '../../../src/core/types.js';
import { changedItems, labelMove } from '../../record/label.js';
import type { View } from './page/view.js';
import type { WalkMove } from './plan.js';
import type { Traffic } from './tab.js';

export interface Aftermath {
  move: WalkMove;
  /** With the pointer already on the target, so that hover is no effect. */
  before: View;
  after: View;
  traffic: Traffic;
  /** Neither the pointer's arrival nor time alone had changed the page. */
  wasCalm: boolean;
  isEnglish: boolean;
}

/** A page that takes longer could rightly be called a timeout. */
const SLOW_MS = 3500;
const REFUSAL = /requir|valid|error|fail|must|please|not |cannot|refused|wrong|incorrect|empty|already/i;
const DEAD_END =
  /not exist|n't exist|not found|no text in this|denied|permission (to|error)|not allowed|sorry|unable to|could not|not (yet )?(implemented|supported|available)|^error|^loading/i;
const COMPLAINT = /\b(error|fail|invalid|cannot|can't|must|please|required|no .* selected|nothing)/i;
export const DISMISSES = /close|cancel|dismiss|hide|collapse|×/i;

const contents = ({ items }: View): string[] => Object.keys(items).map((key) => key.slice(0, key.lastIndexOf('@')));

function newIn(after: string[], before: string[]): string[] {
  const known = new Set(before);
  return after.filter((text) => !known.has(text));
}

/** A link to `#` leads nowhere. */
const address = ({ url }: View): string => url.replace(/#$/, '');

export function isUnchanged({ before, after }: Pick<Aftermath, 'before' | 'after'>): boolean {
  const isSame = address(before) === address(after) && before.value === after.value;
  return after.since !== undefined && isSame && changedItems(before, after).length === 0;
}

const isSubmission = ({ key, target }: WalkMove): boolean => key === 'Enter' || target?.role === 'button';

function isRefused({ move, before, after, traffic, isEnglish }: Aftermath): boolean {
  if (traffic.exchanges.some(({ isNavigation, status }) => isNavigation && status >= 400)) return true;
  if (move.key !== 'Enter' && !move.target?.submitsForm) return false;
  if (after.since?.invalid && after.focusedField && traffic.exchanges.length === 0) return true;
  if (after.confirms) return false;
  const refusals = newIn(after.refusals, before.alarms);
  const posted = traffic.exchanges.some(({ method }) => method === 'POST');
  const redirected = traffic.exchanges.some(({ status }) => status >= 300 && status < 400);
  return isEnglish ? refusals.some((text) => REFUSAL.test(text)) : refusals.length > 0 && posted && !redirected;
}

/** Whether anything hints at a refusal, a wall or a wait. */
function isTroubled({ move, before, after, traffic, isEnglish }: Aftermath): boolean {
  const added = newIn(contents(after), contents(before)).filter((text) => !text.startsWith('value '));
  const posts = traffic.exchanges.filter(({ method }) => method === 'POST');
  return [
    traffic.exchanges.some(({ status }) => status === 0 || status >= 400),
    after.since?.alarmed || after.since?.invalid,
    newIn(after.alarms, isSubmission(move) ? [] : before.alarms).length > 0,
    after.asksPassword && !before.asksPassword && /login|auth/i.test(after.url),
    added.some((text) => DEAD_END.test(text) || (isSubmission(move) && COMPLAINT.test(text))),
    // A form that comes back without a redirect has often been refused.
    !after.confirms && posts.some(({ isNavigation, status }) => isNavigation && status === 200),
    !after.confirms && posts.length > 0 && !isEnglish && isSubmission(move),
  ].some(Boolean);
}

function isDead(aftermath: Aftermath): boolean {
  const { move, before, after, traffic, wasCalm } = aftermath;
  const isSilent = after.since?.mutations === 0 && !after.since.scrolled && traffic.exchanges.length === 0;
  if (!wasCalm || !isSilent || !isUnchanged(aftermath) || before.focusedField !== after.focusedField) return false;
  if (move.type === 'key') return !after.focusedField;
  if (move.type === 'scroll') return true;
  // These may do their job without a trace, or find it done already.
  return (
    move.type === 'click' &&
    !move.target?.isOn &&
    !/copy|print|reset|clear|refresh|reload|screen/i.test(move.target?.name ?? '')
  );
}

function hasWorked({ move, before, after, wasCalm }: Aftermath): boolean {
  const { type, target, text = '' } = move;
  const added = newIn(contents(after), contents(before)).length;
  const removed = newIn(contents(before), contents(after)).length;
  const hasLeft = address(after) !== address(before);
  if (type === 'type') {
    return after.value !== before.value && (target?.input ? after.value === text : !!after.value?.includes(text));
  }
  if (type === 'select') return after.since ? after.value === text : added > 0;
  if (type === 'back' || type === 'navigate') return hasLeft && added > 2;
  if (type === 'scroll' || move.key === 'PageDown' || move.key === 'End') {
    return !!after.since?.scrolled && added + removed > 2;
  }
  if (!after.since) return added > 2 || (added > 0 && after.confirms);
  if (target?.role === 'field') return after.hasFocus && !before.hasFocus;
  if (target?.role === 'checkbox' || target?.role === 'radio') return !!after.value && after.value !== before.value;
  if (hasLeft) return added > 0;
  if (!wasCalm || move.key === 'Backspace') return false;
  // A click on anything closes an open menu, and a link to `#` scrolls to the top.
  if (after.since.scrolled && after.url.endsWith('#')) return false;
  const closes =
    move.key === 'Escape' || DISMISSES.test(target?.name ?? '') || (target?.isOn && target.role === 'button');
  return closes ? added + removed > 0 : added > 0 && (removed <= added || added > 3 || after.confirms);
}

export function judge(aftermath: Aftermath): Outcome | undefined {
  const { move, before, after, traffic } = aftermath;
  if (traffic.offScreen || traffic.busyMs > SLOW_MS) return undefined;
  if (isRefused(aftermath)) return 'page-error';
  if (isTroubled(aftermath)) return undefined;
  const recorded = labelMove(move, before, after, 200);
  if (recorded === 'no-op' && isDead(aftermath)) return 'no-op';
  return recorded === 'success' && hasWorked(aftermath) ? 'success' : undefined;
}
