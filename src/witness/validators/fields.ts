import type { Finding } from '../../core/watch/fuse.js';
import type { Field } from '../probe/report.js';
import { showsEffect } from './effects.js';
import { LIKELY, type Case } from './signals.js';
import { nameOf, rivalOf } from './target.js';
import { answersTo } from './words.js';

/** Formatting drops a prefix or trailing zeros; losing more than this is losing the input. */
const LEAST_KEPT = 0.7;

/** Fields add spaces, brackets and capitals of their own. */
function bare(text: string): string {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '') || text.trim()
  );
}

function holds(field: Field, text: string): boolean {
  if (field.role === 'select') return field.now.split('\n').some((line) => bare(line) === bare(text));
  if (bare(field.now) === bare(text)) return true;
  return bare(text) !== '' && field.now !== field.before && bare(field.now).includes(bare(text));
}

function contentOf(step: Case, field: Field): string {
  if (field.isSecret) return 'hidden text';
  return step.quote(field.role === 'select' ? field.now.split('\n')[0] : field.now);
}

/** What became of typed text or a chosen option. */
export function fieldValue(step: Case): Finding | undefined {
  const { action, page, scene } = step;
  const { text, target } = action;
  if ((action.type !== 'type' && action.type !== 'select') || text === undefined || step.hasNavigated) return undefined;
  const fields = page.fields.filter(({ role }) => role === 'select' || (role === 'field' && action.type === 'type'));
  const aimed = fields.find(({ id }) => id === scene.aimed?.id);
  const edited = fields.filter((field) => field.gotInput && field.now !== field.before);
  const holder = [...(aimed ? [aimed] : []), ...fields.filter((field) => field.gotInput)].find((field) =>
    holds(field, text),
  );

  if (holder) {
    // A search box may hand over to a field that was not there before, and that is no miss.
    const wasOnScreen = scene.controls.some(({ id }) => id === holder.id);
    const hasMissedAim = aimed && aimed !== holder && wasOnScreen && !(target && answersTo(holder, target));
    const rival = rivalOf(step, holder);
    const meant = (rival?.role === holder.role ? rival : undefined) ?? (hasMissedAim ? aimed : undefined);
    if (meant) {
      const detail = `the input went to ${nameOf(step, holder)}, not to ${nameOf(step, meant)}`;
      return { source: 'field', detail, outcome: 'wrong-target' };
    }
    return { source: 'field', detail: `${nameOf(step, holder)} holds ${contentOf(step, holder)}`, outcome: 'success' };
  }
  if (edited.length > 1 && bare(edited.map((field) => field.now).join('')).includes(bare(text))) {
    return { source: 'field', detail: `the text is spread over ${edited.length} fields`, outcome: 'success' };
  }

  const field = edited[0] ?? fields.find((candidate) => candidate.gotInput) ?? aimed;
  return field?.isVisible ? lostInput(step, field, text) : undefined;
}

function lostInput(step: Case, field: Field, text: string): Finding | undefined {
  const { page } = step;
  // Chat boxes and tag lists empty themselves on purpose.
  const hasMovedOn = page.messages.some(
    (message) => !message.isGone && bare(message.text).includes(bare(text.split(/[,;\n]/)[0])),
  );
  if (page.submitted || hasMovedOn) return undefined;

  const name = nameOf(step, field);
  if (field.now === field.before || bare(field.now) === '') {
    // If the page changed elsewhere, the input may yet be on its way.
    const confidence = page.reacted && showsEffect(step) ? LIKELY : undefined;
    return { source: 'field', detail: `${name} did not keep the input`, outcome: 'no-op', confidence };
  }
  const detail = `${name} holds ${contentOf(step, field)}, which is not what was entered`;
  if (field.role === 'select') {
    // The text may be an index or a part of the label.
    const isOther = !/^\d+$/.test(text) && !bare(field.now).includes(bare(text));
    return isOther ? { source: 'field', detail, outcome: 'wrong-target', confidence: LIKELY } : undefined;
  }
  const isCut = bare(text).includes(bare(field.now)) && bare(field.now).length < LEAST_KEPT * bare(text).length;
  return isCut ? { source: 'field', detail, outcome: 'no-op', confidence: LIKELY } : { source: 'field', detail };
}

/** Whether a clicked checkbox, radio button or switch changed its state. */
export function toggleState(step: Case): Finding | undefined {
  const { action, presses, page } = step;
  const toggle = page.fields.find(
    ({ id, role }) => role === 'toggle' && presses.some(({ control }) => control?.id === id),
  );
  if (action.type !== 'click' || !toggle || step.hasNavigated) return undefined;
  const state = toggle.now === 'true' ? 'on' : 'off';
  if (toggle.now !== toggle.before) {
    return { source: 'field', detail: `${nameOf(step, toggle)} is now ${state}`, outcome: 'success' };
  }
  // A toggle may be redrawn as a new element, or ask for confirmation first.
  if (!toggle.isVisible || page.messages.some((message) => !message.isGone)) return undefined;
  return { source: 'field', detail: `${nameOf(step, toggle)} is still ${state}`, outcome: 'no-op' };
}

/** Focus is the whole effect of a click on a field, and of the Tab key. */
export function focusMove(step: Case): Finding | undefined {
  const { action, presses, page } = step;
  if (!page.focus || step.hasNavigated) return undefined;
  const { control, isNew } = page.focus;
  const isField = control.role === 'field' || control.role === 'select';
  const isByClick = action.type === 'click' && isField && presses.some((press) => press.control?.id === control.id);
  const isByTab = action.type === 'key' && /\btab$/i.test(action.key ?? '') && isNew;
  if (!isByClick && !isByTab) return undefined;
  const detail = `${nameOf(step, control)} has the focus`;
  const isCertain = isNew && (!action.target || isByTab || answersTo(control, action.target));
  if (!isCertain && step.pixels.outcome === 'wrong-target' && step.pixels.sure) return { source: 'focus', detail };
  return { source: 'focus', detail, outcome: 'success', confidence: isCertain ? undefined : LIKELY };
}
