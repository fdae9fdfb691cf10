import type { Finding } from '../../core/watch/fuse.js';
import { soundsLikeError } from './messages.js';
import { fateOf, hasFailed, pathOf } from './network.js';
import { LIKELY, type Case } from './signals.js';
import { reachedTarget } from './target.js';

export function newTab(step: Case): Finding | undefined {
  const [tab] = step.tabs;
  if (!tab) return undefined;
  const detail = `a new tab opened at ${step.quote(pathOf(tab.url))}`;
  if (hasFailed(tab.state))
    return { source: 'tab', detail: `${detail}, which ${fateOf(tab.state)}`, outcome: 'page-error' };
  return { source: 'tab', detail, outcome: 'success' };
}

export function download(step: Case): Finding | undefined {
  const [name] = step.downloads;
  if (name === undefined) return undefined;
  return { source: 'download', detail: `the download of ${step.quote(name)} began`, outcome: 'success' };
}

export function dialog(step: Case): Finding | undefined {
  const shown = step.dialogs.at(-1);
  if (!shown) return undefined;
  const detail = `the browser showed a dialog (${shown.type}): ${step.quote(shown.message)}`;
  const isComplaint = shown.type === 'alert' && soundsLikeError(shown.message);
  return { source: 'dialog', detail, outcome: isComplaint ? 'page-error' : 'success', confidence: LIKELY };
}

export function unseenEffect({ page }: Case): Finding | undefined {
  const [effect] = page.unseen;
  if (!effect) return undefined;
  const detail = effect === 'copy' ? 'something was copied to the clipboard' : 'the file chooser was opened';
  return { source: 'browser', detail, outcome: 'success', confidence: LIKELY };
}

export function navigation(step: Case): Finding | undefined {
  const { action, page, pixels, changes, startUrl } = step;
  // A dead link to "#" changes the address too.
  if (page.url.replace(/#$/, '') === startUrl.replace(/#$/, '')) return undefined;
  const detail = `the page went to ${step.quote(pathOf(page.url))}`;
  const wasMeant = reachedTarget(step) || action.type === 'navigate' || action.type === 'back' || page.submitted;
  // Only the critic can see an error page that was sent with status 200, or a blank one.
  const looksBroken = (pixels.outcome === 'page-error' || pixels.outcome === 'timeout') && pixels.sure;
  if (!wasMeant || looksBroken || changes.length === 0) return { source: 'navigation', detail };
  return { source: 'navigation', detail, outcome: 'success', confidence: LIKELY };
}

export function exception(step: Case): Finding | undefined {
  const [message] = step.exceptions;
  return message === undefined ? undefined : { source: 'script', detail: `a script threw ${step.quote(message)}` };
}
