import type { Action } from '../../core/types.js';
import type { Finding } from '../../core/watch/fuse.js';
import type { Sight } from '../../core/watch/platform.js';
import type { PageRequest, Press, Report, Scene } from '../probe/report.js';

/** What only the browser, not the page, can tell. */
export interface BrowserEvents {
  /** The action's request for a new document in this tab. */
  navigation?: PageRequest;
  /** The document was replaced, so the report describes the new one. */
  hasNavigated: boolean;
  tabs: { url: string; state?: PageRequest['state'] }[];
  downloads: string[];
  dialogs: { type: string; message: string }[];
  exceptions: string[];
}

/** Everything but the pixels that is known about one step. */
export interface Signals extends BrowserEvents {
  action: Action;
  startUrl: string;
  scene: Scene;
  page: Report;
  presses: Press[];
  /** The action's own requests to the site: no polling, analytics or third parties. */
  requests: PageRequest[];
  /** It made a request of any kind. */
  hasRequested: boolean;
  secrets: string[];
}

export interface Case extends Signals, Sight {
  /** Makes page text fit for a verdict. */
  quote(text: string): string;
}

export type Rule = (step: Case) => Finding | undefined;

/** For a rule of thumb: it overrides the critic, but the verdict is only sure if the critic agrees. */
export const LIKELY = 0.8;
