import type { Finding } from '../../core/watch/fuse.js';
import { grow, overlaps } from '../../core/watch/rects.js';
import type { Control } from '../probe/report.js';
import { LIKELY, type Case, type Signals } from './signals.js';
import { answersTo, isNamed, wordsOf } from './words.js';

const NEIGHBOURHOOD = 150;

export function nameOf(step: Case, control: Control): string {
  const kind = control.role === 'other' ? 'element' : control.role;
  return control.names.length > 0 ? `the ${kind} ${step.quote(control.names[0])}` : `an unnamed ${kind}`;
}

/**
 * The control that the agent's words name, if that is plainly not `reached`. Agents describe loosely, so a name that
 * merely differs is not enough: another control on screen must bear exactly that name.
 */
export function rivalOf({ action: { target }, scene }: Signals, reached: Control): Control | undefined {
  if (!target || isNamed(reached, target)) return undefined;
  if (!reached.names.some((name) => wordsOf(name).length > 0)) return undefined;
  const rivals = scene.controls.filter(
    (control) =>
      control.id !== reached.id && !overlaps(grow(control.rect, -2), reached.rect) && isNamed(control, target),
  );
  if (!answersTo(reached, target)) return rivals[0];
  // "Save draft" answers to "Save", but not with a "Save" beside it.
  return rivals.find(({ role, rect }) => role === reached.role && overlaps(grow(rect, NEIGHBOURHOOD), reached.rect));
}

/** The click reached the control that was meant, as far as anything says which that was. */
export function reachedTarget({ action: { target }, presses }: Signals): boolean {
  return presses.some(({ control, isOnAim }) => (target ? control && answersTo(control, target) : isOnAim));
}

/** The pointer came down, but only on something that is not a control and was not meant. */
export function wasSwallowed({ action: { target }, presses, scene }: Signals): boolean {
  const meantControl = scene.aimed ?? scene.controls.find((control) => target && isNamed(control, target));
  return (
    presses.length > 0 && presses.every(({ control, coversControl }) => !control && (coversControl || meantControl))
  );
}

/** Which element took the click. */
export function clickTarget(step: Case): Finding | undefined {
  const { action, presses, scene, page } = step;
  const reached = presses[0]?.control;
  if (action.type !== 'click' || !reached) return undefined;
  const { target } = action;
  if (target && presses.some(({ control }) => control && isNamed(control, target))) return undefined;

  const { aimed } = scene;
  // A control that is drawn afresh on hover is another element with the same name and place.
  const isRedrawn = aimed?.names[0] === reached.names[0] && aimed !== undefined && overlaps(aimed.rect, reached.rect);
  const isDescribed = target !== undefined && answersTo(reached, target);
  const hasMissedAim =
    !presses.some((press) => press.isOnAim) && aimed?.id !== reached.id && !isRedrawn && !isDescribed;
  const meant = rivalOf(step, reached) ?? (hasMissedAim ? aimed : undefined);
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
  return { source: 'target', detail, outcome: 'wrong-target', confidence: isDescribed ? LIKELY : undefined };
}
