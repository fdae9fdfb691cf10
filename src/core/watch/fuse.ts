import { CriticError } from '../errors.js';
import { asSentence } from '../text/quote.js';
import { OUTCOMES, type Evidence, type Outcome, type Verdict } from '../types.js';
import { FAILURES, likeliestFailure } from '../verdict/failures.js';

/** What a validator saw. With neither `outcome` nor `success`, it is only listed in `evidence`. */
export interface Finding extends Evidence {
  /** Decides the step. */
  outcome?: Outcome;
  /** How far `outcome` overrides the critic, from 0 to 1; 0.99 by default. Under 0.9 it is sure only if they agree. */
  confidence?: number;
  /** Another judge's probability that the action worked, averaged with the critic's in log-odds. */
  success?: number;
  /** The weight of `success`, where the critic's is 1; 1 by default. */
  weight?: number;
  /** Casts doubt: the verdict is not `sure` unless a confident finding decides it. */
  doubt?: boolean;
}

const FULL_CONFIDENCE = 0.99;
const SURE_CONFIDENCE = 0.9;

/** Rejects a user's finding that would poison the verdict. */
export function checkFinding(finding: Finding): Finding {
  const { source, detail, outcome, confidence = 1, success = 1, weight = 1 } = finding;
  const isShare = (value: number): boolean => Number.isFinite(value) && value >= 0 && value <= 1;
  const refuse = (rule: string): never => {
    throw new CriticError('bad-input', `A validator's finding ${rule}.`);
  };
  if (typeof source !== 'string' || typeof detail !== 'string') refuse('needs a source and a detail, both strings');
  if (outcome !== undefined && !OUTCOMES.includes(outcome)) refuse(`needs an outcome among ${OUTCOMES.join(', ')}`);
  if (!isShare(confidence) || !isShare(success)) refuse('needs confidence and success between 0 and 1');
  if (!Number.isFinite(weight) || weight < 0) refuse('needs a weight of 0 or more');
  return finding;
}

/**
 * Hybrid verification: joins the critic's verdict with what validators found. The first finding that names an outcome
 * decides, and leads `evidence`.
 */
export function fuse(own: Verdict, findings: readonly Finding[], threshold: number): Verdict {
  if (findings.length === 0) return own;
  const decisive = findings.find((finding) => finding.outcome);
  const scores = findings.filter((finding) => finding.success !== undefined);
  const confidence = decisive ? (decisive.confidence ?? FULL_CONFIDENCE) : 0;

  const pooled = scores.length > 0 ? withSuccess(own.outcomes, poolScores(own.success, scores)) : own.outcomes;
  const outcomes = mapOutcomes(
    (name) => (1 - confidence) * pooled[name] + (name === decisive?.outcome ? confidence : 0),
  );
  const success = decisive || scores.length > 0 ? outcomes.success : own.success;
  const ok = success >= threshold;
  const outcome = ok ? 'success' : likeliestFailure(outcomes);

  const agrees = ok === own.ok;
  const decided = decisive?.outcome === outcome ? decisive : undefined;
  const leading = decided ?? (agrees ? undefined : (scores[0] ?? decisive));
  const disputed = findings.some(
    (finding) =>
      finding.doubt ||
      (finding.outcome !== undefined && (finding.outcome === 'success') !== ok) ||
      (finding.success !== undefined && finding.success >= threshold !== ok),
  );
  const others = findings.filter((finding) => finding !== leading);
  return {
    ...own,
    ok,
    success,
    outcome,
    outcomes,
    // The critic's progress belongs to its own verdict.
    progress: agrees ? own.progress : 0,
    sure: (decided && confidence >= SURE_CONFIDENCE) || (agrees && !disputed && (own.sure || decided !== undefined)),
    reason: leading ? asSentence(leading.detail) : own.reason,
    evidence: [...(leading ? [leading] : []), ...own.evidence, ...others].map(({ source, detail }) => ({
      source,
      detail,
    })),
  };
}

function poolScores(own: number, scores: readonly Finding[]): number {
  const logOdds = (probability: number): number => {
    const bounded = Math.min(Math.max(probability, 0.001), 0.999);
    return Math.log(bounded / (1 - bounded));
  };
  let sum = logOdds(own);
  let weights = 1;
  for (const { success = own, weight = 1 } of scores) {
    sum += weight * logOdds(success);
    weights += weight;
  }
  return 1 / (1 + Math.exp(-sum / weights));
}

/** Sets the share of success, and keeps the failures in proportion. */
function withSuccess(outcomes: Record<Outcome, number>, success: number): Record<Outcome, number> {
  const failure = FAILURES.reduce((sum, name) => sum + outcomes[name], 0);
  return mapOutcomes((name) => {
    if (name === 'success') return success;
    return (1 - success) * (failure > 0 ? outcomes[name] / failure : 1 / FAILURES.length);
  });
}

function mapOutcomes(share: (outcome: Outcome) => number): Record<Outcome, number> {
  return Object.fromEntries(OUTCOMES.map((name) => [name, share(name)])) as Record<Outcome, number>;
}
