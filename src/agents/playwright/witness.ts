import type { ElementHandle, Page } from 'playwright-core';
import { activityOf, type Activity } from '../../core/live/activity.js';
import { isToOwnSite } from '../../core/live/requests.js';
import type { Outset, Report, Signals } from '../../core/live/signals.js';
import type { Action, Frame, Point, Rect, Size } from '../../core/types.js';
import type { Shot, Witness } from '../../core/watch/platform.js';
import { guard, sleep } from '../../core/watch/time.js';
import { mergeOutsets, mergeReports } from '../../witness/merge.js';
import { probeSettings } from '../../witness/settings.js';
import { PageCamera } from './camera.js';
import { isCall, PageEvents, type SeenRequest } from './events.js';
import { foreignFrameOf } from './foreign-frame.js';
import { RemoteProbe } from './remote-probe.js';

const TRIES = 8;
const RETRY_MS = 60;
/** How long a new document's own requests, the action's scripts and a response's body may hold the step up. */
const LOADING_MS = 1500;
const CLEAN_UP_MS = 500;

export interface PageWitness extends Witness {
  capture(): Promise<Shot<Frame>>;
}

export interface WitnessSettings {
  action: Action;
  masks: readonly Rect[];
  /** The element that the action's locator names. */
  located?: ElementHandle<Element>;
  /** The documents that this watcher has stepped on. */
  visited: Set<number>;
}

async function reportOf(probe: RemoteProbe): Promise<Report> {
  const report = await probe.ask((handle) => handle.evaluate((inPage) => inPage.report()));
  const hasLostTouches = probe.hasLeftDocument || report.touches.length === 0;
  return hasLostTouches ? { ...report, touches: probe.firstTouch ? [probe.firstTouch] : [] } : report;
}

/** Joins Playwright's events with the probe inside the page. */
export async function witnessPage(
  page: Page,
  { action, masks, located, visited }: WitnessSettings,
): Promise<PageWitness> {
  const events = new PageEvents(page);
  const camera = new PageCamera(page);
  const probe = new RemoteProbe(page.mainFrame(), probeSettings(action, masks));
  let framed: { probe: RemoteProbe; origin: Point; url: string } | undefined;
  let isClosed = false;
  let lastFrame: Frame | undefined;
  let reading: Promise<Report> | undefined;
  let grabbing: Promise<Frame> | undefined;
  let outset: Outset;
  let report: Report;
  let signals: Signals;
  let viewport: Size;
  const secrets = new Set<string>();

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

  async function close(): Promise<void> {
    isClosed = true;
    events.close();
    // A page that hangs cannot answer, and must not hold the step up.
    const cleaning = Promise.allSettled([probe.stop(), framed?.probe.stop(), camera.close()]);
    await guard(cleaning, undefined, { ms: CLEAN_UP_MS, what: 'Cleaning up' }).catch(() => {});
  }

  async function begin(): Promise<void> {
    const owner = await located?.ownerFrame();
    const foreign = await foreignFrameOf(page, action);
    const begun = await persist(() => probe.begin(owner === page.mainFrame() ? located : undefined));
    ({ outset, blank: report } = begun);
    if (foreign) {
      const { frame, origin } = foreign;
      const inner = new RemoteProbe(frame, probeSettings(action, masks, { x: -origin.x, y: -origin.y }));
      framed = { probe: inner, origin, url: frame.url() };
      const inFrame = await inner.begin(owner === frame ? located : undefined).catch(() => undefined);
      if (inFrame)
        [outset, report] = [mergeOutsets(outset, inFrame.outset, origin), mergeReports(report, inFrame.blank, origin)];
    }
    for (const secret of report.secrets) secrets.add(secret);
  }

  async function read(): Promise<Report> {
    const whole = await persist(() => reportOf(probe));
    // The action may have closed the frame.
    const inFrame = framed && (await reportOf(framed.probe).catch(() => undefined));
    return framed && inFrame ? mergeReports(whole, inFrame, framed.origin) : whole;
  }

  function signalsOf(page: Report): Signals {
    const browser = events.summary(page.touches.some(({ control }) => control?.role === 'link'));
    const isBackground = ({ url }: SeenRequest): boolean =>
      !page.requests.some((caused) => caused.url === url) &&
      (page.backgroundUrls.includes(url) || events.idleUrls.has(url.split('?')[0]));
    const own = events.requests.filter((request) => !request.isAfterNavigation && !isBackground(request));
    const sites = [outset.url, ...(framed ? [framed.url] : [])];
    const calls = own.filter((request) => isCall(request) && sites.some((site) => isToOwnSite(request, site)));
    const hasNavigated = browser.hasNavigated || probe.hasLeftDocument;
    for (const secret of page.secrets) secrets.add(secret);
    return {
      ...browser,
      outset,
      page,
      hasNavigated,
      // What the old document left unanswered will never be answered.
      requests: hasNavigated ? calls.filter(({ state }) => state !== 'pending') : calls,
      hasRequested: own.length > 0 || browser.navigation !== undefined,
      secrets: [...secrets],
    };
  }

  function isLoading(): boolean {
    return events.requests.some((request) => {
      const { state, kind, startedAt, isAfterNavigation, isAwaited } = request;
      const isNeeded = kind === 'script' || kind === 'stylesheet' || (isAfterNavigation && isCall(request));
      return (isAwaited || (state === 'pending' && isNeeded)) && performance.now() - startedAt < LOADING_MS;
    });
  }

  let documentId: number;
  try {
    const opening = persist(() =>
      probe.ask((handle) =>
        handle.evaluate((inPage) => ({
          documentId: inPage.documentId,
          viewport: { width: innerWidth, height: innerHeight },
        })),
      ),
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
    newPage,
    close,
    signals: () => signals,

    async capture() {
      // A call that a navigation holds up is awaited again rather than sent again.
      grabbing ??= persist(() => camera.grab()).finally(() => (grabbing = undefined));
      const picture = (lastFrame = await events.unlessStalled(grabbing, lastFrame));
      return { picture, width: picture.width, height: picture.height, viewport };
    },

    async begin() {
      await events.unlessStalled(begin(), undefined);
      events.begin();
    },

    async poll(): Promise<Activity> {
      reading ??= read().finally(() => (reading = undefined));
      report = await events.unlessStalled(reading, report);
      viewport = report.viewport;
      signals = signalsOf(report);
      const activity = activityOf(signals);
      return { ...activity, busy: activity.busy || events.isOpeningTab || isLoading() };
    },
  };
}
