import type { Finding } from '../../core/watch/fuse.js';
import { grow, overlaps } from '../../core/watch/rects.js';
import type { Control, Press } from '../probe/report.js';
import { LIKELY, type Case, type Signals } from './signals.js';
import { answersTo, isNamed, resembles, sharesWord, wordsOf } from './words.js';

const NEIGHBOURHOOD = 150;

export function nameOf(step: Case, control: Control): string {
  const kind = control.role === 'other' ? 'element' : control.role;
  return control.names.length > 0 ? `the ${kind} ${step.quote(control.names[0])}` : `an unnamed ${kind}`;
}

/**
 * The control that the agent's words name, if that is plainly not `reached`. Agents describe loosely, so a name that
 * merely differs is not enough: another control must bear that very name, or be a neighbour and come close to it.
 */
export function rivalOf({ action: { target }, scene, presses }: Signals, reached: Control): Control | undefined {
  if (!target || isNamed(reached, target)) return undefined;
  if (!reached.names.some((name) => wordsOf(name).length > 0)) return undefined;
  const others = [...scene.controls, ...(presses[0]?.peers ?? [])].filter(
    ({ id, rect }) => id !== reached.id && !overlaps(grow(rect, -2), reached.rect),
  );
  const neighbours = others.filter(
    ({ role, rect }) => role === reached.role && overlaps(grow(rect, NEIGHBOURHOOD), reached.rect),
  );
  // "Save draft" answers to "Save", but not with a "Save" beside it.
  if (answersTo(reached, target)) return neighbours.find((control) => isNamed(control, target));
  const exact = others.find((control) => isNamed(control, target));
  return exact ?? (sharesWord(reached, target) ? undefined : neighbours.find((control) => resembles(control, target)));
}

/** The click reached the control that was meant, as far as anything says which that was. */
export function reachedTarget({ action: { target }, presses }: Signals): boolean {
  return presses.some(({ control, isOnAim }) => (target ? control && answersTo(control, target) : isOnAim));
}

/** The pointer came down, but only on a blank layer or spot, while a control was meant. */
export function wasSwallowed({ action: { target }, presses, scene }: Signals): boolean {
  const meantControl = scene.aimed ?? scene.controls.find((control) => target && isNamed(control, target));
  const isInert = ({ control, isBlank, coversControl }: Press): boolean =>
    !control && isBlank && (coversControl || !!meantControl);
  return presses.length > 0 && presses.every(isInert);
}

/** Which element took the click. */
export function clickTarget(step: Case): Finding | undefined {
  const { action, presses, scene, page } = step;
  const reached = presses[0]?.control ?? presses[0]?.item;
  if (action.type !== 'click' || !reached) return undefined;
  const { target } = action;
  if (target && presses.some(({ control }) => control && isNamed(control, target))) return undefined;

  const isControl = presses[0].control !== undefined;
  const aimed = isControl ? scene.aimed : presses[0].peers.find(({ id }) => id === scene.aimedItem?.id);
  // A control that is drawn afresh on hover is another element with the same name and place.
  const isRedrawn = aimed?.names[0] === reached.names[0] && aimed !== undefined && overlaps(aimed.rect, reached.rect);
  const isDescribed = target !== undefined && answersTo(reached, target);
  const hasMissedAim =
    !presses.some((press) => press.isOnAim) && aimed?.id !== reached.id && !isRedrawn && !isDescribed;
  const rival = rivalOf(step, reached);
  // A row may hold the very button that the words name, or lie in a menu named like a link elsewhere.
  const isRival = isControl || (presses[0].peers.some(({ id }) => id === rival?.id) && !isDescribed);
  const meant = (isRival ? rival : undefined) ?? (hasMissedAim ? aimed : undefined);
  if (!meant) return undefined;

  const detail = `the click went to ${nameOf(step, reached)}, not to ${nameOf(step, meant)}`;
  const hasEffect =
    page.reacted ||
    page.fields.some((field) => field.gotInput) ||
    reached.role === 'field' ||
    step.hasRequested ||
    page.url !== step.startUrl ||
    step.tabs.length + step.downloads.length + step.dialogs.length > 0;
  // Where nothing reacted the step is a no-op, and the miss only explains it.
  if (!hasEffect) return { source: 'target', detail };
  const isPlain = isControl && !isDescribed && (hasMissedAim || isNamed(meant, target ?? ''));
  return { source: 'target', detail, outcome: 'wrong-target', confidence: isPlain ? undefined : LIKELY };
}
