import type { Rect } from '../types.js';
import { isSideChannel } from './requests.js';
import type { Signals } from './signals.js';

/** How long to wait for an unexplained change to repeat, which shows it to be the page's own motion. */
const RECURRENCE_MS = 3500;

/** What the browser knows at one moment. */
export interface Activity {
  /** Work that the action started is still under way: a request, a navigation, a short timer. */
  busy: boolean;
  /** Nothing more can come: the page has closed, or waits on a dialog that is left open. */
  isHalted?: boolean;
  /** Elements that change by themselves. */
  ambient: Rect[];
  /** Elements that reacted to the action, which must not be ignored even if they also move by themselves. */
  affected: Rect[];
}

export function activityOf({ page, requests, navigation, downloads }: Signals): Activity {
  const busy =
    page.hasPendingTimer ||
    (page.unexplainedFor ?? Infinity) < RECURRENCE_MS ||
    navigation?.state === 'pending' ||
    downloads.some(({ isPending }) => isPending) ||
    requests.some((request) => request.state === 'pending' && !isSideChannel(request));
  return { busy, ambient: page.ambient, affected: page.affected };
}
