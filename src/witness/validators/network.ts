import type { Finding } from '../../core/watch/fuse.js';
import type { PageRequest } from '../probe/report.js';
import { hasNewText, showsEffect } from './effects.js';
import { LIKELY, type Case } from './signals.js';

const TELEMETRY =
  /(^|[/._-])(analytics|collect|track|tracking|beacon|telemetry|metrics|rum|pixel|heartbeat|keepalive|ping|sentry|matomo|piwik|gtag|log|logs|(long-?)?poll|socket\.io|sockjs)([/._-]|$)/i;

/** Near enough to the registrable domain: a mistake only lets a third party's request count as the site's. */
function siteOf({ hostname }: URL): string {
  return hostname.split('.').slice(-2).join('.');
}

/** A request whose fate can be the action's: to the page's own site, and not for telemetry or a standing channel. */
export function concernsAction(url: string, pageUrl: string): boolean {
  const [asked, page] = [new URL(url), new URL(pageUrl)];
  const isOwnSite = page.hostname === '' || siteOf(asked) === siteOf(page);
  return asked.protocol.startsWith('http') && isOwnSite && !TELEMETRY.test(asked.hostname + asked.pathname);
}

export function hasFailed(state: PageRequest['state'] | undefined): boolean {
  return state === 'failed' || (typeof state === 'number' && state >= 400);
}

/** Queries and fragments are left out, since they carry tokens and form values. */
export function pathOf(url: string): string {
  const { protocol, pathname } = new URL(url);
  return protocol.startsWith('http') ? pathname : protocol;
}

export function fateOf(state: PageRequest['state'] | undefined): string {
  return typeof state === 'number' ? `was answered with HTTP ${state}` : 'failed';
}

const writes = ({ method }: PageRequest): boolean => method !== 'GET' && method !== 'HEAD';

function describe(step: Case, request: PageRequest): string {
  return `the request ${step.quote(`${request.method} ${pathOf(request.url)}`)}`;
}

export function failedRequest(step: Case): Finding | undefined {
  const { action, requests, navigation } = step;
  if (navigation && hasFailed(navigation.state)) {
    return {
      source: 'navigation',
      detail: `${describe(step, navigation)} ${fateOf(navigation.state)}`,
      outcome: 'page-error',
    };
  }
  const wasRetried = (request: PageRequest, index: number): boolean =>
    requests.slice(index + 1).some(({ url, method }) => url === request.url && method === request.method);
  const failed = requests.filter((request, index) => hasFailed(request.state) && !wasRetried(request, index));
  const request = failed.find(writes) ?? failed[0];
  if (!request) return undefined;

  const detail = `${describe(step, request)} ${fateOf(request.state)}`;
  const isAside = ['scroll', 'hover', 'type'].includes(action.type) && !step.page.submitted;
  if (isAside) return { source: 'network', detail };
  // A page may show a change that the server then refuses. But a failed read beside a visible effect is often optional.
  if (showsEffect(step) && !writes(request)) return { source: 'network', detail, doubt: true };
  return { source: 'network', detail, outcome: 'page-error' };
}

export function pendingRequest(step: Case): Finding | undefined {
  const { requests, navigation } = step;
  if (navigation?.state === 'pending') {
    return { source: 'navigation', detail: `${describe(step, navigation)} has no answer yet`, outcome: 'timeout' };
  }
  const pending = requests.filter(({ state }) => state === 'pending');
  const request = pending.find(writes) ?? pending[0];
  if (!request || step.hasNavigated) return undefined;
  const detail = `${describe(step, request)} has no answer yet`;
  if (!showsEffect(step)) return { source: 'network', detail, outcome: 'timeout' };
  // Beside a result that can be read, an open request for data may be a long poll.
  return writes(request) || step.isMoving || !hasNewText(step.page)
    ? { source: 'network', detail, outcome: 'timeout', confidence: LIKELY }
    : { source: 'network', detail, doubt: true };
}

/** The server took something, so a page that looks unchanged is no proof that nothing happened. */
export function silentWrite(step: Case): Finding | undefined {
  const request = step.requests.find(
    (sent) => writes(sent) && typeof sent.state === 'number' && !hasFailed(sent.state),
  );
  return (
    request && {
      source: 'network',
      detail: `${describe(step, request)} ${fateOf(request.state)}`,
      doubt: !showsEffect(step),
    }
  );
}
