import { cut, quote } from '../text/quote.js';
import type { Account } from './account.js';
import { tellingCellOf } from './candidates.js';
import { pathOf } from './requests.js';
import type { Control, PageRequest } from './signals.js';

const LONGEST_PLACE = 48;
const KINDS: Partial<Record<Control['role'], string>> = { other: 'element', file: 'file field' };

export const quoted = ({ step }: Account, text: string): string => quote(text, step.secrets);

/** Such as `the button "Delete" in the row "Invoice 15"`. */
export function nameOf(account: Account, control: Control): string {
  const kind = KINDS[control.role] ?? control.role;
  if ('isPage' in control && control.isPage) return 'the page';
  const named = control.name ? `the ${kind} ${quoted(account, control.name)}` : `an unnamed ${kind}`;
  const short = (text: string): string => JSON.stringify(cut(text, account.step.secrets, LONGEST_PLACE));
  // A row may open with its number or an initial, so the quotation runs on to the words that tell it from others.
  const telling = tellingCellOf(control, [...account.rivals, ...(account.hit ? [account.hit] : [])]);
  const title = control.row.slice(0, 1 + Math.max(0, control.row.indexOf(telling ?? '')));
  if (title.length > 0) return `${named} in the row ${short(title.join(' '))}`;
  return control.group && control.group !== control.name ? `${named} under ${short(control.group)}` : named;
}

export function fateOf(state: PageRequest['state'] | undefined): string {
  if (state === 'pending') return 'has no answer yet';
  return typeof state === 'number' ? `was answered with HTTP ${state}` : 'failed';
}

export function describeRequest(account: Account, { method, url, state }: PageRequest): string {
  return `the request ${quoted(account, `${method} ${pathOf(url)}`)} ${fateOf(state)}`;
}
