import { grow, overlaps } from '../pixels/rect.js';
import type { Verdict } from '../types.js';
import { RING, UNCHANGED } from './effects.js';
import { entryOf, type Entry } from './entry.js';
import type { LiveStep } from './signals.js';

/** The action typed a text and then sent it. In a field of several lines, Enter is part of the text. */
function isSubmission({ action: { type, key, text = '' }, page }: LiveStep, entry: Entry | undefined): boolean {
  const hasLines = text.trimEnd().includes('\n') || entry?.field.now.endsWith('\n');
  return type === 'type' && (/^(enter|return)$/i.test(key ?? '') || page.submitted) && !hasLines;
}

/** The step as it would have been seen, had the field held its text and the focus from the start. */
function withoutTyping(step: LiveStep, { field, text, isHeld }: Entry): LiveStep {
  const { page, pixels } = step;
  const fields = page.fields.map((one) => (one === field ? { ...one, before: isHeld ? one.now : text } : one));
  const focus = page.focus && { ...page.focus, isNew: page.focus.isNew && page.focus.control.id !== field.id };
  const differences = step.differences.filter((rect) => !isHeld || !overlaps(rect, grow(field.box, RING)));
  return {
    ...step,
    page: { ...page, fields, focus },
    differences,
    pixels: differences.length > 0 ? pixels : { ...pixels, outcomes: UNCHANGED },
  };
}

/**
 * One action may type and press Enter, where the judge knows two steps. A field that holds its text says nothing of
 * how that was received, so unless the typing itself went wrong, such a step is judged as the key press.
 */
export async function weighInParts(step: LiveStep, weigh: (part: LiveStep) => Promise<Verdict>): Promise<Verdict> {
  const entry = entryOf(step);
  const whole = await weigh(step);
  if (!isSubmission(step, entry)) return whole;
  const isGarbled = entry && !entry.isHeld && entry.field.now !== '';
  if (whole.outcome === 'wrong-target' || (isGarbled && !whole.ok)) return whole;
  return weigh({
    ...(entry ? withoutTyping(step, entry) : step),
    action: { ...step.action, type: 'key', key: 'Enter' },
  });
}
