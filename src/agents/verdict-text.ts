import { messageOf } from '../core/errors.js';
import { asSentence, cut, LONGEST_CHANGE, quote } from '../core/text/quote.js';
import type { Verdict } from '../core/types.js';

/** About 50 tokens. New page text is added only while it fits. */
const ROOM = 220;
const MOST_LINES = 2;

function headOf({ ok, sure, outcome }: Verdict): string {
  if (ok) return sure ? 'the action worked.' : 'the action probably worked.';
  return `the action ${sure ? 'failed' : 'may have failed'} (${outcome}).`;
}

/** A verdict as one short line for the agent's language model. The page's own words only ever stand in quotes. */
export function verdictText(verdict: Verdict): string {
  const text = `VisCritic: ${headOf(verdict)} ${verdict.reason}`;
  // All of a new page is new, and the reason has its heading.
  if (verdict.ok && verdict.changes.url) return text;
  let room = ROOM - text.length;
  const news = verdict.changes.added
    .map((line) => quote(line))
    .filter((line) => !text.includes(line))
    .slice(0, MOST_LINES)
    .filter((line) => (room -= line.length) >= 0);
  return news.length > 0 ? `${text} New page text: ${news.join(', ')}` : text;
}

/** What the agent reads in place of a verdict when the critic failed. */
export function notJudgedText(error: unknown): string {
  const [firstLine] = messageOf(error).split('\n');
  return `VisCritic: this action was not judged. ${asSentence(cut(firstLine, [], LONGEST_CHANGE))}`;
}
