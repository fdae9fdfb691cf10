import { area, shift } from '../pixels/rect.js';
import { BLANK_MEANING, LANGUAGES } from '../text/meaning.js';
import { asSentence } from '../text/quote.js';
import { OUTCOMES, type Evidence, type Outcome, type Verdict } from '../types.js';
import { focusAttention } from '../verdict/attention.js';
import type { Calibration } from '../verdict/calibration.js';
import { likeliestFailure } from '../verdict/failures.js';
import type { Account, Meanings } from './account.js';
import { changesOf } from './changes.js';
import { cluesOf, linesTelling } from './clues.js';
import { allowedBy, factsOf } from './facts.js';
import type { PageLine } from './signals.js';

const MOST_EVIDENCE = 6;
const FOCUSED_LINES = 3;
/** Fewer letters than this, such as a name, do not show their language. */
const SHORTEST_SENTENCE = 12;
const PLAIN_REASONS: Record<Outcome, string> = {
  success: 'The action seems to have worked, though the page does not say so.',
  'no-op': 'Nothing came of the action.',
  'wrong-target': 'The action seems to have reached something other than its target.',
  'page-error': 'The page seems to have refused the action.',
  timeout: 'The page still seems to be loading.',
};

/** What a model made of a step. */
export interface Opinion extends Pick<Calibration, 'sureBelow' | 'sureAbove'> {
  outcomes: Record<Outcome, number>;
  meaningOf: Meanings;
}

/** Whether words that may have decided are in a language that the text encoder was not taught. */
function isForeign({ step, lines, intent, hit }: Account, meaningOf: Meanings): boolean {
  const texts = [...lines.slice(0, 3).map(({ text }) => text), intent.target, intent.target ? (hit?.name ?? '') : ''];
  const letters = (text: string): number => text.match(/[\p{L}\p{M}]/gu)?.length ?? 0;
  const [declared] = step.page.language.toLowerCase().split(/[-_]/);
  if (declared && !LANGUAGES.some((known) => known === declared)) return texts.some((text) => letters(text) > 0);
  return texts.some((text) => meaningOf(text).foreign > (letters(text) >= SHORTEST_SENTENCE ? 0.6 : 0.97));
}

function withinFacts(outcomes: Opinion['outcomes'], allowed: readonly Outcome[]): Opinion['outcomes'] {
  const shareOf = (outcome: Outcome): number => (allowed.includes(outcome) ? outcomes[outcome] + 1e-9 : 0);
  const total = OUTCOMES.reduce((sum, outcome) => sum + shareOf(outcome), 0);
  return Object.fromEntries(OUTCOMES.map((outcome) => [outcome, shareOf(outcome) / total])) as Opinion['outcomes'];
}

function attentionOn({ step }: Account, telling: PageLine[]): Verdict['attention'] {
  const boxes = telling
    .filter(({ change, box, isOnScreen }) => change === 'added' && isOnScreen && area(box) > 0)
    .slice(0, FOCUSED_LINES)
    .map(({ box }) => shift(box, { x: -step.area.x, y: -step.area.y }));
  return focusAttention(step.pixels.attention, boxes, step.area);
}

/** Joins the model's opinion with the facts, and puts what decided into words. */
export function liveVerdictOf(account: Account, opinion: Opinion, threshold: number): Verdict {
  const { pixels } = account.step;
  const { meaningOf } = opinion;
  const facts = factsOf(account);
  const allowed = allowedBy(facts);
  const outcomes = withinFacts(opinion.outcomes, allowed);
  const { success } = outcomes;
  const ok = success >= threshold;
  const outcome = ok ? 'success' : likeliestFailure(outcomes);

  const clues = cluesOf(account, outcome, meaningOf);
  // Of a miss, the first thing to say is what was hit.
  const seen = outcome === 'wrong-target' ? [...clues, ...facts] : [...facts, ...clues];
  const leading = seen.find(({ explains }) => explains.includes(outcome));
  const others = seen.filter((clue) => clue !== leading && clue.source !== 'dom' && clue.source !== leading?.source);
  const isSettledByFacts = allowed.length === 1 || !allowed.includes('success');
  const isUnread = !isSettledByFacts && isForeign(account, meaningOf);
  const evidence: Evidence[] = [
    ...(leading ? [leading] : []),
    ...pixels.evidence,
    ...others.slice(0, MOST_EVIDENCE),
    ...(isUnread ? [{ source: 'language', detail: 'the words are in a language that the model was not taught' }] : []),
  ];
  const telling = linesTelling(outcome, account, meaningOf);
  return {
    ...pixels,
    ok,
    success,
    outcome,
    outcomes,
    // The progress belongs to the frames' own verdict.
    progress: ok === pixels.ok ? pixels.progress : 0,
    sure:
      !isUnread &&
      !facts.some(({ isOpen }) => isOpen) &&
      (ok ? success >= opinion.sureAbove : success <= opinion.sureBelow),
    reason: leading ? asSentence(leading.detail) : outcome === pixels.outcome ? pixels.reason : PLAIN_REASONS[outcome],
    changes: changesOf(account, telling),
    attention: attentionOn(account, telling),
    evidence: evidence.map(({ source, detail }) => ({ source, detail })),
  };
}

/** For a critic of the caller's own, which has no judge: its verdict on the frames, within the facts. */
export function unjudgedVerdictOf(account: Account, threshold: number): Verdict {
  const { outcomes, sure } = account.step.pixels;
  const bounds = sure
    ? { sureBelow: outcomes.success + 0.001, sureAbove: outcomes.success - 0.001 }
    : { sureBelow: 0, sureAbove: 1 };
  return liveVerdictOf(account, { outcomes, ...bounds, meaningOf: () => BLANK_MEANING }, threshold);
}
