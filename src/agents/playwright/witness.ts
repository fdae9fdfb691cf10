import type { JSHandle, Page } from 'playwright-core';
import type { Action, Frame, Rect } from '../../core/types.js';
import type { Activity, Shot, Size, Witness } from '../../core/watch/platform.js';
import { guard, sleep } from '../../core/watch/time.js';
import type { Probe } from '../../witness/probe/probe.js';
import type { Press, Report } from '../../witness/probe/report.js';
import { probeSource } from '../../witness/probe/source.js';
import { concernsAction } from '../../witness/validators/network.js';
import type { Signals } from '../../witness/validators/signals.js';
import { activityOf, testimonyOf } from '../../witness/validators/verify.js';
import { PageCamera } from './camera.js';
import { PageEvents, type SeenRequest } from './events.js';

const TRIES = 5;
const RETRY_MS = 60;
/** How long a new document's own requests and the action's scripts may hold the step up. */
const LOADING_MS = 1500;
const CLEAN_UP_MS = 500;

export interface PageWitness extends Witness {
  capture(): Promise<Shot<Frame>>;
}

export interface WitnessSettings {
  action: Action;
  masks: readonly Rect[];
  /** The element that the action's locator names. */
  located?: JSHandle<Element>;
  /** The documents that this watcher has stepped on. */
  visited: Set<number>;
}

/** Joins Playwright's events with a probe inside the page, and follows the page from one document to the next. */
export async function witnessPage(
  page: Page,
  { action, masks, located, visited }: WitnessSettings,
): Promise<PageWitness> {
  const events = new PageEvents(page);
  const camera = new PageCamera(page);
  const source = probeSource({ action: { type: action.type, x: action.x, y: action.y }, masks });
  let probe: JSHandle<Probe> | undefined;
  let isClosed = false;
  let hasBegun = false;
  let hasLeftDocument = false;
  let firstPress: Press | undefined;
  let lastFrame: Frame | undefined;
  let reading: Promise<Report> | undefined;
  let grabbing: Promise<Frame> | undefined;
  let start: Pick<Signals, 'scene' | 'startUrl' | 'secrets'>;
  let report: Report;
  let signals: Signals;
  let viewport: Size;

  /** A navigation can take the document from under any call, so a failed one is tried again on the next document. */
  async function persist<Value>(work: () => Promise<Value>): Promise<Value> {
    for (let tries = 1; ; tries++) {
      try {
        return await work();
      } catch (error) {
        events.throwIfGone();
        if (tries === TRIES || isClosed) throw error;
        await sleep(RETRY_MS * tries);
      }
    }
  }

  function withProbe<Value>(ask: (handle: JSHandle<Probe>) => Promise<Value>): Promise<Value> {
    return persist(async () => {
      try {
        if (!probe) {
          const started = (probe = await page.evaluateHandle<Probe>(source));
          if (isClosed) await stopProbe();
          else if (hasBegun) await started.evaluate((inPage) => void inPage.begin({ isNewDocument: true }));
        }
        return await ask(probe);
      } catch (error) {
        stopProbe().catch(() => {});
        probe = undefined;
        hasLeftDocument = hasBegun;
        throw error;
      }
    });
  }

  async function stopProbe(): Promise<void> {
    const stopping = probe;
    await stopping?.evaluate((inPage) => inPage.stop());
    await stopping?.dispose();
  }

  async function close(): Promise<void> {
    isClosed = true;
    events.close();
    // A page that hangs cannot answer, and must not hold the step up.
    const cleaning = Promise.allSettled([stopProbe(), camera.close()]);
    await guard(cleaning, undefined, { ms: CLEAN_UP_MS, what: 'Cleaning up' }).catch(() => {});
  }

  function signalsOf(page: Report): Signals {
    const presses = hasLeftDocument || page.presses.length === 0 ? (firstPress ? [firstPress] : []) : page.presses;
    const browser = events.summary(presses.some((press) => press.control?.role === 'link'));
    const isBackground = ({ url }: SeenRequest): boolean =>
      !page.requests.some((caused) => caused.url === url) &&
      (page.backgroundUrls.includes(url) || events.idleUrls.has(url.split('?')[0]));
    const own = events.requests.filter((request) => !request.isAfterNavigation && !isBackground(request));
    const calls = own.filter(
      ({ kind, url }) => (kind === 'fetch' || kind === 'xhr') && concernsAction(url, start.startUrl),
    );
    const hasNavigated = browser.hasNavigated || hasLeftDocument;
    return {
      ...browser,
      ...start,
      action,
      page,
      presses,
      hasNavigated,
      // What the old document left unanswered will never be answered.
      requests: hasNavigated ? calls.filter(({ state }) => state !== 'pending') : calls,
      hasRequested: own.length > 0 || browser.navigation !== undefined,
    };
  }

  function isLoading(): boolean {
    return events.requests.some(
      ({ state, kind, startedAt, isAfterNavigation }) =>
        state === 'pending' &&
        (kind === 'script' || kind === 'stylesheet' || (isAfterNavigation && (kind === 'fetch' || kind === 'xhr'))) &&
        performance.now() - startedAt < LOADING_MS,
    );
  }

  let documentId: number;
  try {
    const opening = withProbe((handle) =>
      handle.evaluate((inPage) => ({
        documentId: inPage.documentId,
        viewport: { width: innerWidth, height: innerHeight },
      })),
    );
    ({ documentId, viewport } = await guard(events.unlessStalled(opening, undefined), undefined, {
      ms: 4000,
      what: 'Reading the page',
    }));
  } catch (error) {
    await close();
    throw error;
  }
  const newPage = !visited.has(documentId);
  visited.add(documentId);

  return {
    ...testimonyOf(() => signals),
    newPage,
    close,

    async capture() {
      // A call that a navigation holds up is awaited again rather than sent again.
      grabbing ??= persist(() => camera.grab()).finally(() => (grabbing = undefined));
      const picture = (lastFrame = await events.unlessStalled(grabbing, lastFrame));
      return { picture, width: picture.width, height: picture.height, viewport };
    },

    async begin() {
      const beginning = withProbe((handle) => {
        // Asked first, so that it is waiting in the page before a click can navigate: input overtakes questions.
        handle
          .evaluate((inPage) => inPage.firstPress)
          .then((press) => (firstPress = press))
          .catch(() => {});
        return handle.evaluate((inPage, element) => inPage.begin({ located: element }), located);
      });
      const { blank, ...scene } = await events.unlessStalled(beginning, undefined);
      start = { scene, secrets: blank.secrets, startUrl: blank.url };
      report = blank;
      hasBegun = true;
      events.begin();
    },

    async poll(): Promise<Activity> {
      reading ??= withProbe((handle) => handle.evaluate((inPage) => inPage.report())).finally(
        () => (reading = undefined),
      );
      report = await events.unlessStalled(reading, report);
      viewport = report.viewport;
      signals = signalsOf(report);
      const activity = activityOf(signals);
      return { ...activity, busy: activity.busy || events.isOpeningTab || isLoading() };
    },
  };
}
