import { cut, LONGEST_CHANGE } from '../text/quote.js';
import type { Changes } from '../types.js';
import type { Account } from './account.js';
import { hasNewUrl } from './effects.js';
import { nameOf } from './phrases.js';
import { isNews } from './prominence.js';
import type { PageLine } from './signals.js';

const MOST_CHANGES = 8;

/** Queries are left out, since they carry tokens and form values. So is a fragment that holds such pairs. */
function addressOf(url: string): string {
  const { protocol, origin, pathname, hash } = new URL(url);
  return protocol.startsWith('http') ? origin + pathname + hash.replace(/\?.*|.*=.*/, '') : protocol;
}

/** `telling` is the account's lines, the most telling first. */
export function changesOf(account: Account, telling: PageLine[]): Changes {
  const { step, hit } = account;
  const short = (text: string): string => cut(text, step.secrets, LONGEST_CHANGE);
  const listed = (lines: PageLine[]): string[] =>
    [...new Set(lines.map(({ text }) => short(text)))].slice(0, MOST_CHANGES);
  const isAdded = (line: PageLine): boolean =>
    (line.change === 'added' || line.change === 'brief') && line.role !== 'response' && isNews(line);
  return {
    added: listed([...telling, ...step.page.lines].filter(isAdded)),
    removed: listed(step.page.lines.filter(({ change }) => change === 'removed')),
    ...(hasNewUrl(step) && { url: short(addressOf(step.page.url)) }),
    ...(hit && { hit: nameOf(account, hit) }),
  };
}
