// Words for what was seen. A clue decides nothing: the verdict quotes the first one that explains its outcome.
import type { Meaning, Tone } from '../text/meaning.js';
import type { Outcome } from '../types.js';
import type { Account, Meanings } from './account.js';
import { isSameControl, otherRowGone } from './candidates.js';
import { candidatesOf, type Fit } from './control-columns.js';
import { hadAnyEffect, hasNewUrl } from './effects.js';
import { contentOf } from './entry.js';
import type { Clue } from './facts.js';
import { describeRequest, nameOf, quoted } from './phrases.js';
import { prominenceOf } from './prominence.js';
import { hasFailed, pathOf, writes } from './requests.js';
import type { Control, PageLine } from './signals.js';
import { toggleOf } from './step-columns.js';

/** The tones in which a page speaks of each outcome. */
const TELLING: Partial<Record<Outcome, Tone[]>> = {
  success: ['confirmation'],
  'page-error': ['refusal', 'barrier', 'missing'],
  timeout: ['wait'],
};
const CLEARLY = 0.5;

const clue = (source: string, detail: string, ...explains: Outcome[]): Clue => ({ source, detail, explains });

function toneFor(outcome: Outcome, { tone }: Meaning): number {
  return (TELLING[outcome] ?? []).reduce((sum, name) => sum + tone[name], 0);
}

/** The account's lines, those first that tell most of an outcome. Text that addresses the agent comes last. */
export function linesTelling(outcome: Outcome, { lines }: Account, meaningOf: Meanings): PageLine[] {
  const worth = (line: PageLine): number => {
    const meaning = meaningOf(line.text);
    const hasPassed = line.change === 'brief' && outcome !== 'no-op' ? meaning.tone.wait : 0;
    return 8 * (toneFor(outcome, meaning) - hasPassed) - 20 * meaning.tone.instruction + prominenceOf(line);
  };
  return [...lines].sort((a, b) => worth(b) - worth(a));
}

function saying(account: Account, line: PageLine, outcome: Outcome): Clue {
  const words = quoted(account, line.text);
  if (line.role === 'dialog') return clue('dialog', `the browser showed a dialog: ${words}`, outcome);
  if (line.role === 'response') return clue('network', `the server answered ${words}`, outcome);
  if (outcome === 'timeout') return clue('loading', `the page still says ${words}`, outcome);
  const source = outcome === 'success' ? 'dom' : 'message';
  if (line.change === 'brief') return clue(source, `the page briefly said ${words}`, outcome);
  if (outcome === 'success' && line.isListed) return clue(source, `the page now lists ${words}`, outcome);
  const wall = outcome === 'page-error' && account.step.page.asksPassword ? 'asks for a password, and ' : '';
  return clue(source, `the page ${wall}says ${words}`, outcome);
}

const strengthOf = (fit: Fit): number =>
  fit.nameIsLabel +
  fit.targetMeaning +
  fit.rowMeaning +
  fit.taskExplained +
  3 * (fit.targetExplained + fit.side + fit.rank);

function miss(account: Account, meaningOf: Meanings): Clue[] {
  const { hit, step, entry, intent } = account;
  if (!hit) return [];
  const [own, ...rivals] = candidatesOf(account, meaningOf);
  const [best] = rivals.sort((a, b) => strengthOf(b.fit) - strengthOf(a.fit));
  const { aimed } = step.outset;
  const named: Control | undefined = best && strengthOf(best.fit) > strengthOf(own.fit) ? best.control : undefined;
  const meant = aimed && hit.role !== 'pane' && !isSameControl(aimed, hit) ? aimed : intent.target && named;
  const other = meant ? nameOf(account, meant) : intent.target && quoted(account, intent.target);
  const reached = nameOf(account, hit);
  const sent = step.action.type === 'hover' ? 'pointer' : entry ? 'input' : 'click';
  if (hit.role === 'pane') return [clue('scroll', `${reached} scrolled${other && `, not ${other}`}`, 'wrong-target')];
  const gone = !meant && otherRowGone(step, hit);
  if (gone)
    return [clue('dom', `the ${sent} went to ${reached}, but ${quoted(account, gone)} is gone`, 'wrong-target')];
  const detail = `the ${sent} went to ${reached}${other && `, not to ${other}`}`;
  return [clue(entry ? 'field' : 'target', detail, 'wrong-target')];
}

function ofRequests(account: Account): Clue[] {
  const requests = [...account.requests].sort((a, b) => Number(writes(b)) - Number(writes(a)));
  return requests.slice(0, 4).flatMap((request) => {
    const detail = describeRequest(account, request);
    if (hasFailed(request)) return clue('network', detail, 'page-error');
    if (request.state === 'pending') return clue('network', detail, 'timeout');
    if (request.answer?.refuses) {
      const { message } = request.answer;
      const error = `an error in its body${message && `: ${quoted(account, message)}`}`;
      return clue('network', `${detail}, but with ${error}`, 'page-error');
    }
    return writes(request) && request.state !== 'cancelled' ? clue('network', detail) : [];
  });
}

function ofControls(account: Account): (Clue | false | undefined)[] {
  const { hit, entry, step } = account;
  const { action, page } = step;
  const toggle = toggleOf(account);
  const state = toggle?.now === 'true' ? 'on' : 'off';
  const invalid = page.fields.find(({ isInvalid }) => isInvalid);
  const content = entry && (entry.field.isSecret ? 'hidden text' : quoted(account, contentOf(entry.field)));
  const held = entry && `${nameOf(account, entry.field)} holds ${content}`;
  const upload = page.fields.find(({ role, now, before }) => role === 'file' && now !== '' && now !== before);
  const focused = page.focus?.control;
  const isFocusMeant = action.type === 'key' ? page.focus?.isNew : focused?.id === hit?.id && hit?.role === 'field';
  return [
    hit?.role === 'pane' && clue('scroll', `${nameOf(account, hit)} scrolled`, 'success'),
    entry?.isSpread && clue('field', 'the text is spread over several fields', 'success'),
    entry &&
      !entry.isHeld &&
      entry.field.now !== '' &&
      clue('field', `${held}, which is not what was entered`, 'no-op', 'wrong-target'),
    entry && !entry.isHeld && entry.field.now !== '' && clue('field', `${held}`, 'success'),
    toggle && toggle.now !== toggle.before && clue('field', `${nameOf(account, toggle)} is now ${state}`, 'success'),
    toggle?.isVisible &&
      toggle.now === toggle.before &&
      clue('field', `${nameOf(account, toggle)} is still ${state}`, 'no-op'),
    upload &&
      clue('field', `${nameOf(account, upload)} holds ${quoted(account, upload.now.split('\\').at(-1)!)}`, 'success'),
    invalid && clue('message', `${nameOf(account, invalid)} was marked invalid`, 'page-error'),
    !entry && focused && isFocusMeant && clue('focus', `${nameOf(account, focused)} has the focus`, 'success'),
  ];
}

function ofBrowser(account: Account): (Clue | false | undefined)[] {
  const { step } = account;
  const { page, exceptions, consoleErrors } = step;
  const [thrown, logged] = [exceptions[0], consoleErrors[0]];
  return [
    page.unseen.includes('copy') && clue('browser', 'something was copied to the clipboard', 'success'),
    page.unseen.includes('file-chooser') &&
      !step.action.text &&
      clue('browser', 'the file chooser was opened', 'success'),
    page.indicators.busy + page.indicators.turning + page.indicators.pulsing > 0 &&
      clue('loading', 'the page still shows a loading indicator', 'timeout'),
    thrown !== undefined && clue('script', `a script threw ${quoted(account, thrown)}`, 'page-error', 'no-op'),
    logged !== undefined &&
      clue('script', `a script logged the error ${quoted(account, logged)}`, 'page-error', 'no-op'),
  ];
}

/** What is left to say when the page's words, its controls and the browser have said nothing plainer. */
function ofPage(account: Account, outcome: Outcome, telling: PageLine | undefined): (Clue | false | undefined)[] {
  const { step, hit } = account;
  const { page } = step;
  const gone = page.lines.filter(({ change }) => change === 'removed');
  const removed = gone.find(({ text }) => text === hit?.row[0]) ?? gone[0];
  const shown = telling?.role === 'response' || telling?.change === 'kept' ? undefined : telling;
  const headed = shown?.change === 'added' ? `, and says ${quoted(account, shown.text)}` : '';
  const subject = hit ? nameOf(account, hit) : 'the action';
  const hasWent = removed && (!shown || page.lineCounts.removed > page.lineCounts.added + 1);
  if (outcome === 'no-op') {
    const isTakenBack =
      shown?.change === 'brief' && `the page briefly showed ${quoted(account, shown.text)}, but nothing lasted`;
    const plain = hadAnyEffect(step) ? `nothing that lasts came of ${subject}` : `the page did not react to ${subject}`;
    return [clue('dom', isTakenBack || plain, outcome)];
  }
  return [
    hasNewUrl(step) && clue('navigation', `the page went to ${quoted(account, pathOf(page.url))}${headed}`, 'success'),
    hasWent && clue('dom', `${quoted(account, removed.text)} is gone from the page`, 'success'),
    shown && outcome !== 'wrong-target' && saying(account, shown, outcome),
    step.action.type === 'wait' && clue('action', 'the wait ended on a page that has finished loading', 'success'),
    page.reacted && clue('dom', `the page changed in answer to ${subject}, with no new words`, 'success'),
  ];
}

/** From the most telling to the least. */
export function cluesOf(account: Account, outcome: Outcome, meaningOf: Meanings): Clue[] {
  const [line] = linesTelling(outcome, account, meaningOf).filter(
    ({ text }) => meaningOf(text).tone.instruction < CLEARLY,
  );
  const isClear = line && (line.role === 'dialog' || toneFor(outcome, meaningOf(line.text)) > CLEARLY);
  const clues = [
    ...(outcome === 'wrong-target' ? miss(account, meaningOf) : []),
    isClear && saying(account, line, outcome),
    ...ofRequests(account),
    ...ofControls(account),
    ...ofBrowser(account),
    ...ofPage(account, outcome, line),
  ];
  return clues.filter((found) => !!found);
}
