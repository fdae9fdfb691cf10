import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Verdict } from '../../core/types.js';
import { notJudgedText, verdictText } from '../verdict-text.js';

const MOST_REASONS = 3;

export interface Judgement {
  verdict: Verdict;
  mayHaveSubmitted: boolean;
  isCircling: boolean;
}

/** What became of a call's actions. Only a form has several. */
export interface Findings {
  judgements: Judgement[];
  /** Why an action was not judged. */
  error?: unknown;
  redact(text: string): string;
}

/** A form is as good as its worst field. */
function worstOf(judgements: Judgement[]): Judgement {
  const ranked = judgements.toSorted(
    ({ verdict: a }, { verdict: b }) => Number(a.ok) - Number(b.ok) || a.success - b.success,
  );
  const [worst] = ranked;
  if (ranked.length === 1) return worst;
  const verdicts = ranked.map(({ verdict }) => verdict);
  const reasons = new Set(verdicts.filter(({ ok }) => !ok).map(({ reason }) => reason));
  const summary = worst.verdict.ok
    ? { reason: `All ${ranked.length} fields took their values.`, sure: verdicts.every(({ sure }) => sure) }
    : { reason: [...reasons].slice(0, MOST_REASONS).join(' ') };
  return { ...worst, verdict: { ...worst.verdict, ...summary } };
}

function cautionOf({ verdict: { ok, outcome }, mayHaveSubmitted, isCircling }: Judgement): string {
  if (isCircling) return ' This is the third time with this result: try another way.';
  return !ok && mayHaveSubmitted && outcome !== 'wrong-target' ? ' Data was sent: check before repeating.' : '';
}

/** The tool's own result, and then one block of text for the language model. */
export function withVerdict(result: CallToolResult, { judgements, error, redact }: Findings): CallToolResult {
  const ending = (text: string): CallToolResult => ({
    ...result,
    content: [...result.content, { type: 'text', text: redact(text) }],
  });
  const judgement = judgements.length > 0 ? worstOf(judgements) : undefined;
  if (judgement?.verdict.ok !== false) {
    // Playwright's message, such as that for a stale reference, tells the agent how to go on.
    if (result.isError) return result;
    if (!judgement || error) return ending(notJudgedText(error ?? 'there was nothing to do'));
  }
  const data: unknown = JSON.parse(JSON.stringify({ ...judgement.verdict, attention: undefined }), (_, value) =>
    typeof value === 'string' ? redact(value) : (value as unknown),
  );
  return {
    ...ending(verdictText(judgement.verdict) + cautionOf(judgement)),
    _meta: { ...result._meta, viscritic: data },
  };
}
