import { totalArea, area } from '../pixels/rect.js';
import { LINE_CHANGES } from '../text/line.js';
import { ACTION_TYPES, OUTCOMES } from '../types.js';
import type { Account, Meanings } from './account.js';
import { isSameControl, otherRowGone } from './candidates.js';
import { changedVisibly, hasNewUrl, onlyRestyled, wasSwallowed } from './effects.js';
import type { Likeness } from './entry.js';
import { each, few, type Columns } from './numbers.js';
import { hasFailed, isSideChannel, writes } from './requests.js';
import { CONTROL_ROLES, type Field, type LiveStep, type PageRequest } from './signals.js';

export interface EncodedStep extends Account, LiveStep {
  meaningOf: Meanings;
  likeness?: Likeness;
}

const FATES: Record<string, (request: PageRequest) => boolean | undefined> = {
  worked: (request) => typeof request.state === 'number' && !hasFailed(request) && !request.answer?.refuses,
  failed: hasFailed,
  pending: ({ state }) => state === 'pending',
  refused: ({ answer }) => answer?.refuses,
  oddCode: ({ answer }) => answer?.hasOddCode,
};

const fates = (prefix: string, of: (step: EncodedStep) => PageRequest[]): Columns<EncodedStep> =>
  each(prefix, Object.keys(FATES), (step: EncodedStep, fate) => of(step).some(FATES[fate]));

export const toggleOf = ({ step, hit }: Account): Field | undefined =>
  step.page.fields.find(({ id, role }) => role === 'toggle' && id === hit?.id);

const placeShare = ({ meaningOf, intent }: EncodedStep, places: (keyof ReturnType<Meanings>['place'])[]): number =>
  intent.target ? places.reduce((sum, place) => sum + meaningOf(intent.target).place[place], 0) : 0;

/** The first part of a name is its group. Training leaves out whole groups now and then. */
export const STEP_COLUMNS: Columns<EncodedStep> = {
  ...each('pixels', OUTCOMES, ({ pixels }: EncodedStep, outcome) => pixels.outcomes[outcome]),
  'pixels.differ': ({ differences }) => differences.length > 0,
  'pixels.share': (step) => Math.min(Math.sqrt(totalArea(step.differences) / Math.max(area(step.area), 1)), 1),
  'pixels.isMoving': ({ isMoving }) => isMoving,

  ...each('action', ACTION_TYPES, ({ action }: EncodedStep, type) => action.type === type),
  'action.hasTarget': ({ intent }) => intent.target !== '',
  'action.isQuoted': ({ intent }) => intent.isQuoted,
  'action.isVague': ({ intent }) => intent.isVague,
  'action.hasTask': ({ intent }) => intent.task !== '',
  'action.hasText': ({ intent }) => intent.text !== '',
  'action.isTab': ({ action }) => /\btab$/i.test(action.key ?? ''),
  'action.bySide': (step) => placeShare(step, ['below', 'above', 'right', 'left']),
  'action.byRank': (step) => placeShare(step, ['first', 'second', 'third', 'last']),

  'lines.present': () => true,
  ...each('lines', LINE_CHANGES, ({ page }: EncodedStep, change) => few(page.lineCounts[change])),
  'lines.anyCaused': ({ page }) => page.lines.some(({ change, isCaused }) => change === 'added' && isCaused),
  'lines.hitsRowWent': ({ page, hit }) =>
    page.lines.some(({ change, text }) => change === 'removed' && text === hit?.row[0]),
  'lines.otherRowWent': ({ step, hit }) => otherRowGone(step, hit) !== undefined,

  'page.present': () => true,
  'page.wasTouched': ({ page }) => page.touches.length > 0,
  ...each('page.hit', CONTROL_ROLES, ({ hit }: EncodedStep, role) => hit?.role === role),
  'page.hitIsDisabled': ({ hit, outset }) => (hit ?? outset.aimed)?.isDisabled,
  'page.missedAim': ({ outset: { aimed }, hit, page }) =>
    aimed &&
    hit &&
    hit.role !== 'pane' &&
    !isSameControl(aimed, hit) &&
    !page.touches.some((touch) => touch.isOnAim && touch.control?.id === hit.id),
  'page.wasSwallowed': wasSwallowed,
  'page.isOpaque': ({ page }) => page.isOpaque,
  'page.reacted': ({ page }) => page.reacted,
  'page.stayedChanged': ({ page }) => page.changed.length > 0,
  'page.changedVisibly': changedVisibly,
  'page.onlyRestyled': onlyRestyled,
  'page.changedUnexplained': ({ page }) => page.unexplainedFor !== undefined,
  'page.hasScrolled': ({ page }) => page.hasScrolled,
  'page.scrolledBehindDialog': ({ page }) => page.panes.some((pane) => pane.hasMoved && pane.isBehindDialog),
  'page.scrolledWhole': ({ page }) => page.panes.some((pane) => pane.hasMoved && pane.isPage),
  'page.submitted': ({ page }) => page.submitted,
  'page.hasNewUrl': hasNewUrl,
  'page.focusedHit': ({ page, hit }) =>
    hit && page.focus?.control.id === hit.id && ['field', 'select'].includes(hit.role),
  'page.asksPassword': ({ page }) => page.asksPassword,
  'page.focusMoved': ({ page }) => page.focus?.isNew,
  ...each('page.indicator', ['busy', 'turning', 'pulsing'], ({ page }: EncodedStep, kind) => page.indicators[kind] > 0),
  ...each('page.unseen', ['copy', 'file-chooser'], ({ page }: EncodedStep, effect) => page.unseen.includes(effect)),
  'page.fieldChanged': ({ page }) => page.fields.some(({ role, before, now }) => role !== 'file' && before !== now),
  'page.fileGiven': ({ page }) => page.fields.some(({ role, now }) => role === 'file' && now !== ''),
  'page.fileShows': ({ page }) =>
    page.fields.some(({ role, now, isVisible }) => role === 'file' && now !== '' && isVisible),
  'page.hitIsInvalid': ({ page, hit }) => page.fields.some(({ id, isInvalid }) => isInvalid && id === hit?.id),
  'page.otherIsInvalid': ({ page, hit }) => page.fields.some(({ id, isInvalid }) => isInvalid && id !== hit?.id),
  'page.formRefused': ({ page }) => page.refusal !== undefined,
  'page.toggled': (step) => toggleOf(step)?.before !== toggleOf(step)?.now,
  'page.toggleStayed': (step) => toggleOf(step)?.isVisible && toggleOf(step)?.before === toggleOf(step)?.now,
  'page.entry.present': ({ entry }) => entry !== undefined,
  ...each('page.entry', ['isHeld', 'isSpread', 'isShown'], ({ entry }: EncodedStep, name) => entry?.[name]),
  'page.entry.isEmpty': ({ entry }) => entry?.field.now === '',
  'page.entry.isAsBefore': ({ entry }) => entry && entry.field.now === entry.field.before,
  'page.entry.isHidden': ({ entry }) => entry && !entry.field.isVisible,
  'page.entry.isParsed': ({ entry }) => entry?.field.isParsed,
  ...each(
    'page.entry',
    ['alike', 'isStart', 'isEnd', 'isWithin', 'sameNumbers', 'keptShare', 'hasOtherMarks'],
    ({ likeness }: EncodedStep, name) => likeness?.[name],
  ),

  'browser.present': () => true,
  'browser.hasNavigated': ({ hasNavigated }) => hasNavigated,
  'browser.openedTab': ({ tabs }) => tabs.length > 0,
  'browser.downloaded': ({ downloads }) => downloads.length > 0,
  'browser.alerted': ({ dialogs }) => dialogs.some(({ type }) => type === 'alert'),
  'browser.asked': ({ dialogs }) => dialogs.some(({ type }) => type !== 'alert'),
  'browser.threw': ({ exceptions }) => exceptions.length > 0,
  'browser.loggedError': ({ consoleErrors }) => consoleErrors.length > 0,
  ...fates('browser.navigation', ({ navigation }) => (navigation ? [navigation] : [])),
  ...fates('browser.read', ({ requests }) => requests.filter((request) => !writes(request))),
  ...fates('browser.write', ({ requests }) => requests.filter(writes)),
  ...fates('browser.firstWrite', ({ requests }) => requests.filter(writes).slice(0, 1)),
  ...fates('browser.edit', ({ requests }) => requests.filter((one) => writes(one) && one.method !== 'POST')),
  ...fates('browser.sideChannel', ({ step }) => step.requests.filter(isSideChannel)),
};
