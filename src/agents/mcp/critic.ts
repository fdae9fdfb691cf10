import { RING, UNCHANGED } from '../../core/live/effects.js';
import { entryOf, type Entry } from '../../core/live/entry.js';
import type { LiveStep } from '../../core/live/signals.js';
import { grow, overlaps } from '../../core/pixels/rect.js';
import type { Critic, Frame, Verdict } from '../../core/types.js';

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
 * `browser_type` can type and press Enter in one call, where the judge knows two steps. A field that holds its text
 * says nothing of how it was received, so unless the typing itself went wrong, the step is judged as the key press.
 */
async function weighSubmission(step: LiveStep, weigh: (step: LiveStep) => Promise<Verdict>): Promise<Verdict> {
  const entry = entryOf(step);
  const typing = await weigh(step);
  const isGarbled = entry && !entry.isHeld && entry.field.now !== '';
  if (typing.outcome === 'wrong-target' || (isGarbled && !typing.ok)) return typing;
  return weigh({
    ...(entry ? withoutTyping(step, entry) : step),
    action: { ...step.action, type: 'key', text: undefined },
  });
}

/** The critic as Playwright MCP's tools need it. `secrets` are the values of `--secrets`. */
export function adapted(critic: Critic<Frame>, secrets: string[]): Critic<Frame> {
  const { weigh } = critic;
  if (!weigh) return critic;
  return {
    ...critic,
    weigh(step, options) {
      // The watcher hides whatever this list holds, also in what it records.
      step.secrets.push(...secrets.filter((secret) => !step.secrets.includes(secret)));
      const isSubmission = step.action.type === 'type' && step.action.key !== undefined;
      return isSubmission ? weighSubmission(step, (one) => weigh(one, options)) : weigh(step, options);
    },
  };
}
