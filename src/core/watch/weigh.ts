import { accountOf } from '../live/account.js';
import type { LiveStep, PageLine } from '../live/signals.js';
import { weighInParts } from '../live/submission.js';
import { unjudgedVerdictOf } from '../live/verdict.js';
import { shift } from '../pixels/rect.js';
import { typedSecret } from '../text/quote.js';
import { hide, HIDDEN, hideStarts } from '../text/secrets.js';
import type { Action, Critic, Verdict } from '../types.js';
import type { Witness } from './platform.js';
import type { Review } from './reviewer.js';
import { guard } from './time.js';

export interface Meant {
  action: Action;
  task?: string;
  /** Those of earlier steps: a page may echo a password long after its field has gone. */
  secrets: readonly string[];
}

/** A secret that was misread from the pixels would not be recognised, so only words that the page itself has are kept. */
function withoutMisreadings(pixels: Verdict, lines: readonly PageLine[], secrets: readonly string[]): Verdict {
  if (secrets.length === 0 || !pixels.changes) return pixels;
  const known = lines.map(({ text }) => hide(text, secrets)).join('\n');
  const isKnown = (text: string): boolean => known.includes(text.replace(/…$/, ''));
  const { added, removed } = pixels.changes;
  return {
    ...pixels,
    reason: pixels.reason.replace(/"((?:[^"\\]|\\.)*)"/g, (all, text: string) => (isKnown(text) ? all : `"${HIDDEN}"`)),
    changes: { added: added.filter(isKnown), removed: removed.filter(isKnown) },
  };
}

function withoutEchoes(lines: PageLine[], typed: string[]): PageLine[] {
  if (typed.length === 0 || lines.every(({ change }) => change !== 'brief')) return lines;
  const texts = typed.reduce(
    hideStarts,
    lines.map(({ text }) => text),
  );
  return lines.map((line, i) => (line.change === 'brief' ? { ...line, text: texts[i] } : line));
}

/** Joins what the loop saw with what the witness did, in the viewport's coordinates. */
export function liveStepOf(witness: Witness, review: Review<unknown>, { action, task, secrets }: Meant): LiveStep {
  const signals = witness.signals();
  const { fields } = signals.page;
  const origin = witness.origin ?? { x: 0, y: 0 };
  const isTypingSecret = fields.some(({ isSecret, gotInput }) => isSecret && (gotInput || fields.length === 1));
  const typed = isTypingSecret && action.text ? [action.text] : typedSecret(action);
  const allSecrets = [...new Set([...secrets, ...signals.secrets, ...typed])];
  const held = fields.filter(({ isSecret, gotInput, now }) => isSecret && gotInput && now).map(({ now }) => now);
  const lines = withoutEchoes(signals.page.lines, [...new Set([...typed, ...held])]);
  return {
    ...signals,
    page: { ...signals.page, lines },
    action,
    task,
    secrets: allSecrets,
    pixels: withoutMisreadings(review.pixels, lines, allSecrets),
    differences: review.differences.map((rect) => shift(rect, origin)),
    isMoving: review.isMoving,
    area: { ...origin, ...review.after.viewport },
  };
}

export async function weigh(critic: Critic<never>, step: LiveStep, signal: AbortSignal | undefined): Promise<Verdict> {
  return weighInParts(step, async (part) =>
    critic.weigh ? guard(critic.weigh(part, { signal }), signal) : unjudgedVerdictOf(accountOf(part), critic.threshold),
  );
}
