import type { ElementHandle, Page } from 'playwright-core';
import type { Outset, PageText, Report } from '../../core/live/signals.js';
import type { Action, Point, Rect, Size } from '../../core/types.js';
import { mergeOutsets, mergeReports } from '../../witness/merge.js';
import type { StandingLine } from '../../witness/probe/lines.js';
import { probeSettings } from '../../witness/settings.js';
import { foreignFrameOf, foreignText } from './foreign-frame.js';
import { RemoteProbe } from './remote-probe.js';
import { persist } from './persist.js';

/** The report of a page that could not be asked. */
function unreadReport(url: string, viewport: Size): Report {
  return {
    url,
    viewport,
    language: '',
    state: '',
    touches: [],
    fields: [],
    asksPassword: false,
    submitted: false,
    unseen: [],
    panes: [],
    hasScrolled: false,
    lines: [],
    lineCounts: { added: 0, removed: 0, brief: 0, kept: 0 },
    indicators: { busy: 0, turning: 0, pulsing: 0 },
    changed: [],
    affected: [],
    ambient: [],
    styled: [],
    reacted: false,
    isOpaque: true,
    hasPendingTimer: false,
    requests: [],
    backgroundUrls: [],
    exceptions: [],
    secrets: [],
  };
}

/** Follows one action through the probes in a page and in the frame of another origin that it goes into. */
export class PageReader {
  outset: Outset;
  /** Whether the page was read before the action. */
  hasOutset = false;
  /** The addresses of the documents that are read. */
  readonly sites: string[];
  private latest: Report;
  private standing: StandingLine[] = [];
  private readonly probe: RemoteProbe;
  private framed: { probe: RemoteProbe; origin: Point } | undefined;
  private opening: Promise<number> | undefined;
  private beginning: Promise<void> | undefined;
  private reading: Promise<void> | undefined;
  private readonly stop = new AbortController();

  constructor(
    private readonly page: Page,
    readonly action: Action,
    private readonly masks: readonly Rect[],
  ) {
    this.probe = new RemoteProbe(page.mainFrame(), probeSettings(action, masks));
    this.outset = { url: page.url(), controls: [] };
    this.sites = [page.url()];
    this.latest = unreadReport(page.url(), page.viewportSize() ?? { width: 1280, height: 720 });
  }

  /** As of the last answer. */
  get report(): Report {
    const { firstTouch } = this.probe;
    return this.latest.touches.length === 0 && firstTouch ? { ...this.latest, touches: [firstTouch] } : this.latest;
  }

  get hasLeftDocument(): boolean {
    return this.probe.hasLeftDocument;
  }

  /** What is known of the text before the action, for a page that cannot be asked now. */
  get standingText(): PageText {
    const body = this.standing.map(({ text }) => text).join('\n');
    return { body, headings: body, fields: '' };
  }

  /** Starts the probe, and gives a number that differs from one document to the next. */
  open(): Promise<number> {
    return (this.opening ??= this.persist(async () => {
      const { documentId, viewport } = await this.probe.ask('identify');
      this.latest = { ...this.latest, viewport };
      return documentId;
    }));
  }

  /** `isLate` tells whether the action has gone ahead, so that what is read is no longer its outset. */
  begin(located: ElementHandle<Element> | undefined, isLate: () => boolean): Promise<void> {
    return (this.beginning ??= this.open().then(() => this.readOutset(located, isLate)));
  }

  /** A question that is held up is awaited again rather than sent again. */
  read(): Promise<void> {
    return (this.reading ??= this.readReport().finally(() => (this.reading = undefined)));
  }

  async texts(): Promise<PageText[]> {
    await this.beginning;
    const [texts, framed] = await Promise.all([this.persist(() => this.probe.ask('texts')), foreignText(this.page)]);
    return texts.map((text) => ({ ...text, body: `${text.body}\n${framed}` }));
  }

  /** The page goes on from a dialog. Asked while that is open, this arrives just after its handler has ended. */
  proceed(): void {
    for (const probe of [this.probe, this.framed?.probe]) probe?.ask('proceed').catch(() => {});
  }

  /** What comes next is another action's doing. */
  forgetAim(): void {
    this.outset = { url: this.outset.url, controls: [] };
    this.latest = { ...this.latest, touches: [] };
    this.probe.firstTouch = undefined;
  }

  async close(): Promise<void> {
    this.stop.abort();
    await Promise.allSettled([this.probe.stop(), this.framed?.probe.stop()]);
  }

  private persist<Value>(work: () => Promise<Value>): Promise<Value> {
    return persist(this.page, this.stop.signal, work);
  }

  private async readOutset(located: ElementHandle<Element> | undefined, isLate: () => boolean): Promise<void> {
    const { page, action, masks } = this;
    const owner = await located?.ownerFrame();
    const foreign = await foreignFrameOf(page, action);
    const begun = await this.persist(() => this.probe.begin(owner === page.mainFrame() ? located : undefined));
    let { outset, blank } = begun;
    if (foreign) {
      const { frame, origin } = foreign;
      const probe = new RemoteProbe(frame, probeSettings(action, masks, { x: -origin.x, y: -origin.y }));
      this.framed = { probe, origin };
      this.sites.push(frame.url());
      const inFrame = await probe.begin(owner === frame ? located : undefined).catch(() => undefined);
      if (inFrame) outset = mergeOutsets(outset, inFrame.outset, origin);
      if (inFrame) blank = mergeReports(blank, inFrame.blank, origin);
    }
    if (isLate()) return;
    [this.outset, this.latest, this.standing, this.hasOutset] = [outset, blank, begun.standing, true];
    this.sites[0] = outset.url;
  }

  private async readReport(): Promise<void> {
    await this.beginning;
    const whole = await this.persist(() => reportOf(this.probe));
    // The action may have closed the frame.
    const inFrame = this.framed && (await reportOf(this.framed.probe).catch(() => undefined));
    const report = this.framed && inFrame ? mergeReports(whole, inFrame, this.framed.origin) : whole;
    this.latest = { ...report, isOpaque: report.isOpaque || !this.hasOutset };
  }
}

async function reportOf(probe: RemoteProbe): Promise<Report> {
  const report = await probe.ask('report');
  const hasLostTouches = probe.hasLeftDocument || report.touches.length === 0;
  return hasLostTouches ? { ...report, touches: probe.firstTouch ? [probe.firstTouch] : [] } : report;
}
