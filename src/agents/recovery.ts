import { CriticError } from '../core/errors.js';
import type { Action, Outcome, Verdict } from '../core/types.js';
import { trackCircles } from './circles.js';

type Move = 'retry' | 'wait' | 'backtrack';

/** What recovery reads of a step's result. */
interface Judged {
  verdict: Pick<Verdict, 'ok' | 'outcome' | 'sure' | 'reason'>;
  value: unknown;
  action: Action;
  mayHaveLanded: boolean;
  mayHaveSubmitted?: boolean;
  state?: string;
}

export interface RecoveryOptions {
  /** How often to repeat an action that provably did not get through; 1. */
  retries?: number;
  /** How many more deadlines to give a page that is still loading; 1. */
  waits?: number;
  /** Undoes what a wrong target or an error left behind, and returns false if it did nothing. Called for sure verdicts. */
  backtrack?: (verdict: Judged['verdict']) => unknown;
}

export interface Recovered {
  /** What was done about the step, in order. */
  moves: Move[];
  /** Set when the step did not work or the agent goes in circles: a sentence or two for its language model. */
  advice?: string;
  isCircling: boolean;
}

const ADVICE: Record<Exclude<Outcome, 'success'>, string> = {
  'no-op': 'The action had no effect.',
  'wrong-target': 'The action reached something other than its target.',
  'page-error': 'The action led to an error.',
  timeout: 'The page has not finished loading.',
};
const MAY_HAVE_LANDED = 'It may have gone through, so check before repeating it.';
const CIRCLING = 'The same action has led to the same result three times: try another way.';

/**
 * The paper's recovery hook, around a watcher from `watch` or `watchPage`. By outcome it retries, waits, backtracks or
 * only advises. It never repeats an action that may have landed.
 */
export function withRecovery<Input, Options extends { onTimeout?: () => boolean }, Result extends Judged>(
  watcher: { step(action: Input, perform: () => unknown, options?: Options): Promise<Result> },
  { retries = 1, waits = 1, backtrack }: RecoveryOptions = {},
): {
  step<Value>(
    action: Input,
    perform: () => Value | Promise<Value>,
    options?: Options,
  ): Promise<Omit<Result, 'value'> & Recovered & { value: Value }>;
} {
  if (![retries, waits].every((count) => Number.isInteger(count) && count >= 0)) {
    throw new CriticError('bad-input', 'retries and waits must be whole numbers, 0 or more.');
  }
  const noteVisit = trackCircles();

  return {
    async step<Value>(action: Input, perform: () => Value | Promise<Value>, options?: Options) {
      const moves: Move[] = [];
      const made = (move: Move): number => moves.filter((past) => past === move).length;
      const onTimeout = (): boolean => {
        if (made('wait') >= waits) return false;
        moves.push('wait');
        return true;
      };
      const attempt = (): Promise<Result> => watcher.step(action, perform, { ...options, onTimeout } as Options);

      let result = await attempt();
      while (result.verdict.sure && !result.mayHaveLanded && made('retry') < retries) {
        moves.push('retry');
        result = await attempt();
      }
      const { outcome, sure } = result.verdict;
      const leftSomething = sure && (outcome === 'wrong-target' || outcome === 'page-error');
      if (backtrack && leftSomething && (await backtrack(result.verdict)) !== false) moves.push('backtrack');

      const isCircling = noteVisit({ action: result.action, ok: result.verdict.ok, state: result.state });
      return {
        ...result,
        value: result.value as Value,
        moves,
        isCircling,
        advice: adviceFor(result, moves, isCircling),
      };
    },
  };
}

function adviceFor(result: Judged, moves: Move[], isCircling: boolean): string | undefined {
  const { verdict, mayHaveLanded, mayHaveSubmitted = mayHaveLanded } = result;
  const { outcome, sure, reason } = verdict;
  if (outcome === 'success') return isCircling ? CIRCLING : undefined;
  const sentences = [
    sure ? ADVICE[outcome] : 'The action may not have worked.',
    reason,
    moves.includes('backtrack') && 'The page was taken back a step.',
    mayHaveSubmitted && outcome !== 'wrong-target' && MAY_HAVE_LANDED,
    isCircling && CIRCLING,
  ];
  return sentences.filter(Boolean).join(' ');
}
