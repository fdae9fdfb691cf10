import type { Locator, Page } from 'playwright-core';
import { activityOf, type Activity } from '../../core/live/activity.js';
import { isToOwnSite } from '../../core/live/requests.js';
import type { Signals } from '../../core/live/signals.js';
import type { Action, Frame, Rect, Size } from '../../core/types.js';
import type { Shot, Witness } from '../../core/watch/platform.js';
import { guard } from '../../core/watch/time.js';
import { PageCamera } from './camera.js';
import { PageDialogs } from './dialogs.js';
import { isCall, PageEvents, type SeenRequest } from './events.js';
import { persist } from './persist.js';
import { PageReader } from './reader.js';

/** How long a new document's own requests, the action's scripts and a response's body may hold the step up. */
const LOADING_MS = 1500;
/** Chromium refuses screenshots for as long as it takes to put up an error page. */
const CAPTURE_TRIES = 25;
/** A frame that was asked for while the probe started serves as the first, unless starting took longer than this. */
const FRESH_MS = 200;
const CLEAN_UP_MS = 500;
/** A page that is silent for so long, and whose dialogs somebody keeps, has one from before it was watched. */
const UNKNOWN_DIALOG_MS = 3500;

export interface PageWitness extends Witness {
  capture(): Promise<Shot<Frame>>;
}

export interface WitnessSettings {
  action: Action;
  masks: readonly Rect[];
  locator?: Locator;
  /** Is given each secret that is found. */
  secrets: Set<string>;
  /** The documents that this watcher has stepped on. */
  visited: Set<number>;
  /** How long the page may be silent before the action goes ahead, which may be what frees it. */
  deadlineMs: number;
}

/** A page that a dialog or a navigation holds up can be neither read nor captured, so the last step's findings serve. */
const heldReaders = new WeakMap<Page, PageReader>();
const lastFrames = new WeakMap<Page, Frame>();

function hold(page: Page, reader: PageReader, until: Promise<unknown>): void {
  heldReaders.set(page, reader);
  void until.then(() => {
    if (heldReaders.get(page) !== reader) return;
    heldReaders.delete(page);
    return reader.close();
  });
}

function blankFrame({ width, height }: Size): Frame {
  return { data: new Uint8Array(4 * width * height).fill(255), width, height };
}

function signalsOf(reader: PageReader, events: PageEvents, secrets: ReadonlySet<string>): Signals {
  reader.keepSecrets();
  const { report: page, outset, sites } = reader;
  const browser = events.summary(page.touches.some(({ control }) => control?.role === 'link'));
  const isBackground = ({ url }: SeenRequest): boolean =>
    !page.requests.some((caused) => caused.url === url) &&
    (page.backgroundUrls.includes(url) || events.idleUrls.has(url.split('?')[0]));
  const own = events.requests.filter((request) => !request.isAfterNavigation && !isBackground(request));
  // A document among these is a frame's, which a click may load in place of a call.
  const isAnswer = (request: SeenRequest): boolean => isCall(request) || request.kind === 'document';
  const calls = own.filter((request) => isAnswer(request) && sites.some((site) => isToOwnSite(request, site)));
  const hasNavigated = browser.hasNavigated || (reader.hasLeftDocument && !browser.hasClosed);
  return {
    ...browser,
    outset,
    page: browser.hasClosed ? { ...page, reacted: true, hasPendingTimer: false } : page,
    hasNavigated,
    // What the old document left unanswered will never be answered.
    requests: hasNavigated || browser.hasClosed ? calls.filter(({ state }) => state !== 'pending') : calls,
    hasRequested: own.length > 0 || browser.navigation !== undefined,
    secrets: [...secrets],
    ...(!reader.hasOutset && { wasUnread: true }),
  };
}

function isLoading({ requests }: PageEvents): boolean {
  return requests.some((request) => {
    const { state, kind, startedAt, isAfterNavigation, isAwaited } = request;
    const isNeeded = kind === 'script' || kind === 'stylesheet' || (isAfterNavigation && isCall(request));
    return (isAwaited || (state === 'pending' && isNeeded)) && performance.now() - startedAt < LOADING_MS;
  });
}

/** Joins Playwright's events with the probe inside the page. */
export async function witnessPage(
  page: Page,
  { action, masks, locator, secrets, visited, deadlineMs }: WitnessSettings,
): Promise<PageWitness> {
  const dialogs = PageDialogs.of(page);
  await dialogs.ready;
  const isPopup = (await page.opener()) !== null;
  const held = heldReaders.get(page);
  heldReaders.delete(page);
  const reader = held ?? new PageReader(page, action, masks, secrets);
  const events = new PageEvents(page, dialogs, () => isPopup || reader.report.touches.length > 0);
  const camera = new PageCamera(page);
  const stop = new AbortController();
  const isAnswering = dialogs.open !== undefined;
  let isSilent = held !== undefined || isAnswering;
  let hasBegun = false;
  let isUnanswered = false;
  let hasGivenText = false;
  let grabbing: Promise<Frame> | undefined;

  async function close(): Promise<void> {
    stop.abort();
    events.close();
    const obstacle = dialogs.open ? dialogs.answered : events.pendingNavigation;
    if (obstacle) hold(page, reader, obstacle);
    void camera.close();
    // A page that hangs cannot answer, and must not hold the step up.
    if (!obstacle) await guard(reader.close(), undefined, { ms: CLEAN_UP_MS, what: 'Cleaning up' }).catch(() => {});
  }

  /** Undefined if the page is held up. */
  async function ask<Value>(question: () => Promise<Value>, limitMs?: number): Promise<Value | undefined> {
    if (hasBegun) return events.unlessStalled(question());
    if (isSilent) return undefined;
    const answer = await events.unlessStalled(
      question().then((value) => ({ value })),
      limitMs,
    );
    isSilent = !answer;
    return answer?.value;
  }

  /** A call that is held up is awaited again rather than sent again. */
  const grab = (): Promise<Frame> =>
    (grabbing ??= persist(page, stop.signal, () => camera.grab(), CAPTURE_TRIES).finally(() => (grabbing = undefined)));
  const openedAt = performance.now();
  let early = isSilent ? undefined : grab();
  early?.catch(() => {});

  if (held && !isAnswering) held.forgetAim();
  let documentId: number | undefined;
  try {
    events.throwIfGone();
    documentId = await ask(
      () => reader.open(),
      dialogs.mayHaveUnknown ? UNKNOWN_DIALOG_MS : deadlineMs + UNKNOWN_DIALOG_MS,
    );
  } catch (error) {
    await close();
    throw error;
  }
  const newPage = documentId !== undefined && !visited.has(documentId);
  if (documentId !== undefined) visited.add(documentId);

  return {
    newPage,
    isHeldUp: isSilent,
    continues: isAnswering && action.type !== 'look' ? held?.action : undefined,
    close,
    signals: () => ({
      ...signalsOf(reader, events, secrets),
      ...(isUnanswered && !dialogs.open && { isInTransit: true }),
    }),
    isStuck: () => events.isStuckOnDialog,

    async capture() {
      const first = performance.now() - openedAt < FRESH_MS ? early : undefined;
      early = undefined;
      const { viewport } = reader.report;
      const picture = (await ask(() => first ?? grab())) ?? lastFrames.get(page) ?? blankFrame(viewport);
      lastFrames.set(page, picture);
      return { picture, width: picture.width, height: picture.height, viewport };
    },

    async begin() {
      const beginning = reader.begin(locator, () => isSilent);
      beginning.catch(() => {});
      await ask(() => beginning);
      if (isAnswering) held?.proceed();
      events.begin();
      hasBegun = true;
    },

    async texts() {
      const isFirst = !hasGivenText;
      hasGivenText = true;
      const texts = isFirst && isSilent ? undefined : await ask(() => reader.texts());
      if (page.isClosed()) return [{ body: '', headings: '', fields: '' }];
      return texts ?? (isFirst ? [reader.standingText] : []);
    },

    async poll(): Promise<Activity> {
      isUnanswered = !(await ask(() => reader.read().then(() => true))) && !events.isHalted;
      const activity = activityOf(signalsOf(reader, events, secrets));
      const busy =
        activity.busy || isUnanswered || events.isOpeningTab || isLoading(events) || dialogs.open !== undefined;
      return { ...activity, busy, isHalted: events.isHalted };
    },
  };
}
