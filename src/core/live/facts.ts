// The rules. Each states something that the browser reported, and rules out the outcomes that contradict it.
import { OUTCOMES, type Evidence, type Outcome } from '../types.js';
import type { Account } from './account.js';
import { hadAnyEffect, leftNothing, onlyRestyled, wasSwallowed } from './effects.js';
import { contentOf } from './entry.js';
import { describeRequest, fateOf, nameOf, quoted } from './phrases.js';
import { hasFailed, pathOf } from './requests.js';
import { toggleOf } from './step-columns.js';

/** Something that was seen, and the outcomes that it would explain. */
export interface Clue extends Evidence {
  explains: readonly Outcome[];
}

export interface Fact extends Clue {
  allows: readonly Outcome[];
  /** It may yet turn out otherwise, or could not be checked, so the verdict is not `sure`. */
  isOpen?: boolean;
}

const allBut = (...excluded: Outcome[]): Outcome[] => OUTCOMES.filter((outcome) => !excluded.includes(outcome));
const only = (outcome: Outcome): Pick<Fact, 'allows' | 'explains'> => ({ allows: [outcome], explains: [outcome] });
/** Something came of the action. Whether that was meant is the judge's to say. */
const AN_EFFECT = { allows: allBut('no-op', 'timeout'), explains: ['success'] } as const;

function look({ step }: Account): Fact | undefined {
  if (step.action.type === 'look') return { source: 'action', detail: 'the action only looked', ...only('success') };
}

/** A wait is not meant to change or to reach anything. */
function wait({ step }: Account): Fact | undefined {
  if (step.action.type !== 'wait') return undefined;
  return { source: 'action', detail: 'the action only waited', allows: allBut('no-op', 'wrong-target'), explains: [] };
}

function openDialog(account: Account): Fact | undefined {
  const { dialogs, standingDialog } = account.step;
  const dialog = [standingDialog, ...dialogs].find((one) => one?.state === 'open');
  if (!dialog) return undefined;
  const words = quoted(account, dialog.message);
  if (dialog === standingDialog) {
    return { source: 'dialog', detail: `a dialog is still open, and blocks the page: ${words}`, ...only('no-op') };
  }
  return { source: 'dialog', detail: `a dialog is open, and waits for an answer: ${words}`, ...AN_EFFECT };
}

/** The action was to answer a dialog. Only a yes to a question promises more than that the dialog goes. */
function answeredDialog(account: Account): Fact | undefined {
  const { step } = account;
  const dialog = step.standingDialog;
  if (!dialog || dialog.state === 'open') return undefined;
  const detail = `${dialog.message ? `the dialog ${quoted(account, dialog.message)}` : 'a dialog'} was ${dialog.state}`;
  const isQuiet = leftNothing(step) && step.dialogs.length === 0;
  if (dialog.type === 'alert' ? isQuiet : dialog.state === 'dismissed') {
    return { source: 'dialog', detail, ...only('success') };
  }
  if (isQuiet) return { source: 'dialog', detail: `${detail}, but nothing came of it`, ...only('no-op') };
  // What a page does as its dialog closes is missed unless it was read before.
  const isUnseen = step.wasUnread || dialog.type === 'alert';
  return { source: 'dialog', detail, allows: isUnseen ? allBut('no-op') : OUTCOMES, explains: [] };
}

function dismissedQuestion(account: Account): Fact | undefined {
  const { step } = account;
  const question = step.dialogs.at(-1);
  if (question?.state !== 'dismissed' || question.type === 'alert' || !leftNothing(step)) return undefined;
  const detail = `the question ${quoted(account, question.message)} was dismissed, so nothing happened`;
  return { source: 'dialog', detail, ...only('no-op') };
}

function closedPage({ step, requests }: Account): Fact | undefined {
  if (!step.hasClosed) return undefined;
  const allows = requests.some(hasFailed) ? AN_EFFECT.allows : (['success', 'wrong-target'] as const);
  return { source: 'tab', detail: 'the page closed itself', allows, explains: ['success'] };
}

function navigationStatus(account: Account): Fact | undefined {
  const { navigation, isInTransit } = account.step;
  if (!navigation) return undefined;
  if (!hasFailed(navigation) && navigation.state !== 'pending') {
    const detail = 'the page keeps going from one address to the next';
    return isInTransit ? { source: 'navigation', detail, isOpen: true, ...only('timeout') } : undefined;
  }
  const outcome = navigation.state === 'pending' ? 'timeout' : 'page-error';
  return { source: 'navigation', detail: describeRequest(account, navigation), ...only(outcome) };
}

function newTab(account: Account): Fact | undefined {
  const [tab] = account.step.tabs;
  if (!tab) return undefined;
  const detail = `a new tab opened at ${quoted(account, pathOf(tab.url))}`;
  if (!hasFailed(tab)) return { source: 'tab', detail, ...AN_EFFECT };
  return { source: 'tab', detail: `${detail}, which ${fateOf(tab.state)}`, ...only('page-error') };
}

function download(account: Account): Fact | undefined {
  const { downloads } = account.step;
  const file = downloads.find(({ hasFailed }) => hasFailed) ?? downloads[0];
  if (!file) return undefined;
  const detail = `the download of ${quoted(account, file.name)} ${file.hasFailed ? 'failed' : 'began'}`;
  return { source: 'download', detail, isOpen: file.isPending, ...(file.hasFailed ? only('page-error') : AN_EFFECT) };
}

function refusedForm(account: Account): Fact | undefined {
  const { action, page } = account.step;
  if (!page.refusal || (action.type === 'type' && !page.submitted)) return undefined;
  const detail = `the browser refused the form: ${quoted(account, page.refusal)}`;
  return { source: 'message', detail, ...only('page-error') };
}

function fieldValue(account: Account): Fact | undefined {
  const { entry, step } = account;
  if (!entry) return undefined;
  const { field, isHeld, isSpread, isShown } = entry;
  const name = nameOf(account, field);
  if (isHeld) {
    const content = field.isSecret ? 'hidden text' : quoted(account, contentOf(field));
    return { source: 'field', detail: `${name} holds ${content}`, allows: allBut('no-op'), explains: ['success'] };
  }
  // Chat boxes and tag lists empty themselves on purpose.
  const hasMovedOn = step.page.submitted || isShown || isSpread || !field.isVisible;
  if (hasMovedOn || field.role === 'select' || (field.now !== field.before && field.now !== '')) return undefined;
  return { source: 'field', detail: `${name} did not keep the input`, allows: allBut('success'), explains: ['no-op'] };
}

/** An action whose text is "true" or "false" sets a box, which may be in that state already. */
function wantedState(account: Account): Fact | undefined {
  const { step, entry } = account;
  const { action, page, outset } = step;
  if (entry || action.type === 'key' || (action.text !== 'true' && action.text !== 'false')) return undefined;
  const toggles = page.fields.filter(({ role }) => role === 'toggle');
  const toggle = toggleOf(account) ?? toggles.find(({ id }) => id === outset.aimed?.id) ?? toggles[0];
  const wanted = action.text === 'true' ? 'on' : 'off';
  if (!toggle) {
    const isUntouched = action.type === 'click' && !outset.aimed && page.touches.length === 0 && !hadAnyEffect(step);
    const detail = `nothing changed, as when the box is ${wanted} already`;
    return isUntouched ? { source: 'field', detail, isOpen: true, ...only('success') } : undefined;
  }
  const name = nameOf(account, toggle);
  if (toggle.now !== action.text) {
    return { source: 'field', detail: `${name} is not ${wanted}`, allows: allBut('success'), explains: ['no-op'] };
  }
  if (toggle.before === toggle.now)
    return { source: 'field', detail: `${name} was ${wanted} already`, ...only('success') };
  return { source: 'field', detail: `${name} is now ${wanted}`, allows: allBut('no-op'), explains: ['success'] };
}

function hoverShows(account: Account): Fact | undefined {
  const { hover } = account.step.page;
  if (!hover) return undefined;
  const shown = nameOf(account, hover.shows);
  const detail = hover.wasThere ? `the pointer was there already, and ${shown} shows` : `the hover brought up ${shown}`;
  return { source: 'dom', detail, allows: allBut('no-op'), explains: ['success'] };
}

/** Where the probe cannot follow, the frames would decide, and they differ whatever the click did. */
function scrolledFirst({ step: { page } }: Account): Fact | undefined {
  if (!page.wasRevealed || !page.isOpaque) return undefined;
  return {
    source: 'scroll',
    detail: 'the page scrolled before the click',
    isOpen: true,
    allows: OUTCOMES,
    explains: [],
  };
}

function lostClick(account: Account): Fact | undefined {
  const { step, hit } = account;
  const { action, page, outset } = step;
  if (action.type !== 'click' || page.isOpaque) return undefined;
  const isLost = !hadAnyEffect(step) && (onlyRestyled(step) || !page.reacted);
  const disabled = [hit ?? outset.aimed].find((control) => control?.isDisabled);
  const { covered } = page.touches.find((touch) => touch.covered) ?? {};
  if (!disabled && !wasSwallowed(step)) return undefined;
  const layer = covered?.by ? `a layer that says ${quoted(account, covered.by)}` : 'a blank layer';
  const detail = disabled
    ? `${nameOf(account, disabled)} is disabled`
    : covered
      ? `${nameOf(account, covered.control)} is covered by ${layer}, which took the click`
      : 'the click landed on something inert, not on a control';
  return { source: 'target', detail, allows: isLost ? ['no-op'] : OUTCOMES, explains: ['no-op', 'wrong-target'] };
}

function noReaction({ step, hit }: Account): Fact | undefined {
  const { action, page } = step;
  // Focus is all that a click does to a field, and the browser draws a list's options outside the page.
  const isSilentByNature = hit?.role === 'field' || hit?.role === 'select' || page.isOpaque;
  // A script may answer with nothing that shows or lasts, as one that only adds a tracker does.
  const hasMovedFocus = page.focus?.isNew && page.focus.control.id !== hit?.id;
  const isIdleReaction =
    leftNothing(step) && !hasMovedFocus && !hadAnyEffect({ ...step, page: { ...page, reacted: false } });
  const showsNothing =
    (onlyRestyled(step) || page.wasRevealed) && !page.hasScrolled && (!hadAnyEffect(step) || isIdleReaction);
  // A new shadow root brings words, and no mutation tells of it.
  const hasNewWords = page.lines.some(({ change, isOnScreen }) => change === 'added' && isOnScreen);
  if (action.type !== 'click' || isSilentByNature || !showsNothing || hasNewWords) return undefined;
  const allows: Outcome[] = step.consoleErrors.length > 0 ? ['no-op', 'page-error'] : ['no-op'];
  return { source: 'dom', detail: 'the page did not react', allows, explains: [] };
}

export function factsOf(account: Account): Fact[] {
  const rules = [
    look,
    openDialog,
    navigationStatus,
    newTab,
    download,
    dismissedQuestion,
    answeredDialog,
    closedPage,
    refusedForm,
    fieldValue,
    wantedState,
    wait,
    hoverShows,
    scrolledFirst,
    lostClick,
    noReaction,
  ];
  return rules.flatMap((rule) => rule(account) ?? []);
}

/** The outcomes that no fact rules out. Of two facts that contradict each other, the first holds. */
export function allowedBy(facts: readonly Fact[]): readonly Outcome[] {
  return facts.reduce<readonly Outcome[]>((left, { allows }) => {
    const both = left.filter((outcome) => allows.includes(outcome));
    return both.length > 0 ? both : left;
  }, OUTCOMES);
}
