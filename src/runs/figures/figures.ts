import { OUTCOMES, type Outcome } from '../../core/types.js';

/** One judge's answer on one labelled step. A baseline gives only `ok`. */
export interface Judgement {
  label: Outcome;
  ok: boolean;
  outcome?: Outcome;
  sure?: boolean;
}

export const FIGURE_NAMES = {
  f1: 'F1',
  balancedAccuracy: 'Balanced accuracy',
  accuracy: 'Accuracy',
  precision: 'Precision',
  recall: 'Recall',
  falseAlarms: 'False alarms',
  caught: 'Caught',
  typeF1: 'Type F1',
  sure: 'Sure',
  sureFalseAlarms: 'Sure false alarms',
} as const;
export type FigureName = keyof typeof FIGURE_NAMES;

/** Percentages, with "succeeded" as the positive class. Null where the steps or the judge cannot give one. */
export type Figures = Record<FigureName, number | null>;

/** Steps by label, then by the outcome that was given. */
export type Confusion = Record<Outcome, Record<Outcome, number>>;

export function figuresOf(judgements: readonly Judgement[]): Figures {
  let [good, goodAccepted, failedAccepted, sure, sureFalseAlarms] = [0, 0, 0, 0, 0];
  for (const judgement of judgements) {
    const isGood = judgement.label === 'success';
    if (isGood) good++;
    if (judgement.ok && isGood) goodAccepted++;
    if (judgement.ok && !isGood) failedAccepted++;
    if (judgement.sure) sure++;
    if (judgement.sure && isGood && !judgement.ok) sureFalseAlarms++;
  }
  const failed = judgements.length - good;
  const recall = percent(goodAccepted, good);
  const caught = percent(failed - failedAccepted, failed);
  const isBaseline = judgements[0]?.outcome === undefined;
  return {
    f1: percent(2 * goodAccepted, good + goodAccepted + failedAccepted),
    balancedAccuracy: recall === null || caught === null ? null : (recall + caught) / 2,
    accuracy: percent(goodAccepted + failed - failedAccepted, judgements.length),
    precision: percent(goodAccepted, goodAccepted + failedAccepted),
    recall,
    falseAlarms: percent(good - goodAccepted, good),
    caught,
    typeF1: isBaseline ? null : typeF1(confusionOf(judgements)),
    sure: isBaseline ? null : percent(sure, judgements.length),
    sureFalseAlarms: isBaseline ? null : percent(sureFalseAlarms, good),
  };
}

export function confusionOf(judgements: readonly Judgement[]): Confusion {
  const byOutcome = <Value>(make: () => Value): Record<Outcome, Value> =>
    Object.fromEntries(OUTCOMES.map((outcome) => [outcome, make()])) as Record<Outcome, Value>;
  const confusion = byOutcome(() => byOutcome(() => 0));
  for (const { label, outcome } of judgements) if (outcome) confusion[label][outcome]++;
  return confusion;
}

/** The mean F1 over the outcomes. One that is neither a label nor an answer has no F1, and is left out. */
function typeF1(confusion: Confusion): number {
  const scores = OUTCOMES.map((outcome) => {
    const labelledOrGiven = OUTCOMES.reduce(
      (sum, other) => sum + confusion[outcome][other] + confusion[other][outcome],
      0,
    );
    return percent(2 * confusion[outcome][outcome], labelledOrGiven);
  }).filter((score) => score !== null);
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

function percent(part: number, whole: number): number | null {
  return whole === 0 ? null : (100 * part) / whole;
}
