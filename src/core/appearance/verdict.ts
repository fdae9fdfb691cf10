import { centre } from '../pixels/rect.js';
import { asSentence, quote } from '../text/quote.js';
import type { Evidence, Rect, Verdict } from '../types.js';
import { likeliestFailure } from '../verdict/failures.js';

/** The encoders, as `evidence` names them. */
export const EYES = ['icons', 'siglip'] as const;
/** Up to this chance of a miss, the figure is taken to be the one that was named. */
export const CLEAR_FIT = 0.04;

/** What an encoder made of the figure that was hit. */
export interface Sighting {
  eye: (typeof EYES)[number];
  words: string;
  /** The chance that the words name another figure. */
  miss: number;
  /** The rival that fits them best, in pixels of the before picture. */
  better?: Rect;
  /** Another figure looks the same, so that a fit does not tell which was meant. */
  hasTwin: boolean;
}

function describe({ words, miss, better }: Sighting): string {
  if (miss <= CLEAR_FIT) return `the control looks like ${quote(words)}`;
  if (miss <= 0.5) return `it is not clear whether the control shows ${quote(words)}`;
  const place = better && centre(better);
  const other = place ? `; the one at (${Math.round(place.x)}, ${Math.round(place.y)}) looks more like it` : '';
  return `the control that took the action does not look like ${quote(words)}${other}`;
}

/** Moves probability between a success and a miss. Agents name icons too freely for looks alone to make it sure. */
function shifted(verdict: Verdict, success: number, lead: Evidence, threshold: number): Verdict {
  const missed = verdict.outcomes['wrong-target'] + verdict.success - success;
  const outcomes = { ...verdict.outcomes, success, 'wrong-target': missed };
  const ok = success >= threshold;
  const outcome = ok ? 'success' : likeliestFailure(outcomes);
  return {
    ...verdict,
    ok,
    success,
    outcome,
    outcomes,
    progress: ok === verdict.ok ? verdict.progress : 0,
    sure: false,
    reason: asSentence(lead.detail),
    evidence: [lead, ...verdict.evidence.filter(({ source }) => source !== lead.source)],
  };
}

export function withSighting(verdict: Verdict, sighting: Sighting, threshold: number): Verdict {
  const { miss, hasTwin } = sighting;
  const seen = { source: sighting.eye, detail: describe(sighting) };
  const listed = { ...verdict, evidence: [...verdict.evidence, seen] };
  if (!verdict.ok) {
    const success = verdict.success + (1 - miss) * verdict.outcomes['wrong-target'];
    return miss <= CLEAR_FIT && !hasTwin ? shifted(verdict, success, seen, threshold) : listed;
  }
  if (miss > 0.5) return shifted(verdict, Math.min(verdict.success, 1 - miss), seen, threshold);
  return miss <= CLEAR_FIT
    ? listed
    : { ...listed, sure: false, reason: `${verdict.reason.slice(0, -1)}; ${seen.detail}.` };
}

/** The judge knows names, not looks. So what the frames showed of a nameless control stands, unless a fact rules it out. */
export function keepSighting(judged: Verdict, frames: Verdict, threshold: number): Verdict {
  const seen = frames.evidence.find(({ source }) => EYES.some((eye) => eye === source));
  if (!seen || !judged.ok || judged.outcomes['wrong-target'] === 0) return judged;
  const isMiss = frames.outcome === 'wrong-target' && seen === frames.evidence[0];
  if (isMiss) return shifted(judged, Math.min(judged.success, frames.success), seen, threshold);
  return { ...judged, sure: judged.sure && frames.sure };
}
