import type { Finding } from '../../core/watch/fuse.js';
import type { Activity, Sight, Witness } from '../../core/watch/platform.js';
import { quote, typedSecret } from '../../core/text/quote.js';
import { dialog, download, exception, navigation, newTab, unseenEffect } from './browser.js';
import { domEffect, hadAnyEffect, noEffect, showsEffect, strayClick, unexplainedChange } from './effects.js';
import { fieldValue, focusMove, toggleState } from './fields.js';
import { errorMessage, loadingIndicator, showsLoading } from './messages.js';
import { failedRequest, pendingRequest, silentWrite } from './network.js';
import { scrollTarget } from './scrolling.js';
import type { Case, Rule, Signals } from './signals.js';
import { clickTarget, wasSwallowed } from './target.js';

/** How long to wait for an unexplained change to repeat, which shows it to be the page's own motion. */
const RECURRENCE_MS = 3500;

/** In order of precedence: the first that names an outcome decides. */
const RULES: Rule[] = [
  clickTarget,
  newTab,
  download,
  errorMessage,
  failedRequest,
  dialog,
  fieldValue,
  scrollTarget,
  loadingIndicator,
  pendingRequest,
  toggleState,
  focusMove,
  unseenEffect,
  strayClick,
  navigation,
  domEffect,
  noEffect,
  silentWrite,
  unexplainedChange,
  exception,
];

function secretsOf({ action, page, secrets }: Signals): string[] {
  const isTypingSecret = page.fields.some((field) => field.isSecret && (field.gotInput || page.fields.length === 1));
  return [...secrets, ...page.secrets, ...typedSecret(action), ...(isTypingSecret && action.text ? [action.text] : [])];
}

function findingsOf(signals: Signals, sight: Sight): Finding[] {
  const secrets = secretsOf(signals);
  const step: Case = { ...signals, ...sight, quote: (text) => quote(text, secrets) };
  const found = RULES.flatMap((rule) => rule(step) ?? []);
  // That the input was lost says less than why: an error or a spinner, which perhaps only the critic can see.
  const showsTrouble = ['page-error', 'timeout'].includes(sight.pixels.outcome) && showsEffect(step);
  const isExplained = showsTrouble || found.some(({ outcome }) => outcome === 'timeout');
  const findings = found.map((finding) =>
    finding.outcome === 'no-op' && isExplained ? { source: finding.source, detail: finding.detail } : finding,
  );
  const decisive = findings.find((finding) => finding.outcome);
  // The general rules about the DOM only stand in where nothing more particular is known.
  return findings.filter((finding) => finding === decisive || finding.source !== 'dom' || !finding.outcome);
}

export function activityOf(signals: Signals): Activity {
  const { page, requests, navigation: load } = signals;
  const busy =
    page.hasPendingTimer ||
    (page.unexplainedFor ?? Infinity) < RECURRENCE_MS ||
    load?.state === 'pending' ||
    requests.some(({ state }) => state === 'pending') ||
    showsLoading(signals);
  return { busy, ambient: page.ambient, affected: page.affected };
}

/**
 * True only if the action provably did not get through. A click that reached its control does not qualify even when
 * nothing followed, since a handler can act without leaving a trace.
 */
function neverLanded(signals: Signals & Sight): boolean {
  const { action, page, presses } = signals;
  if (page.isOpaque || hadAnyEffect(signals) || (page.reacted && showsEffect(signals))) return false;
  if (action.type === 'click') return presses.length === 0 || wasSwallowed(signals);
  const reachedOnlyFields = presses.every(({ control }) => !control || ['field', 'select'].includes(control.role));
  return (action.type === 'type' || action.type === 'select') && reachedOnlyFields;
}

/** The part of a witness that only reasons. `current` gives the signals of the last poll. */
export function testimonyOf(current: () => Signals): Pick<Witness, 'findings' | 'neverLanded' | 'state' | 'secrets'> {
  return {
    findings: (sight) => findingsOf(current(), sight),
    neverLanded: (sight) => neverLanded({ ...current(), ...sight }),
    state: () => (current().page.isOpaque ? undefined : current().page.state),
    secrets: () => secretsOf(current()),
  };
}
