import type { Locator, Page } from 'playwright-core';
import type { Outset, PageText, Report } from '../../core/live/signals.js';
import type { Action, Point, Rect, Size } from '../../core/types.js';
import { shift } from '../../core/pixels/rect.js';
import { mergeOutsets, mergeReports } from '../../witness/merge.js';
import type { StandingLine } from '../../witness/probe/lines.js';
import { probeSettings } from '../../witness/settings.js';
import { enteredFrame, foreignFrames, textOfFrames, type ForeignFrame } from './foreign-frame.js';
import { RemoteProbe } from './remote-probe.js';
import { persist } from './persist.js';
import { nominalViewport } from './viewport.js';

const LOCATING_MS = 500;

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
  private opening: Promise<number | undefined> | undefined;
  private beginning: Promise<void> | undefined;
  private reading: Promise<void> | undefined;
  private isUnreadable = false;
  private hasSoughtText = false;
  private readonly stop = new AbortController();

  constructor(
    private readonly page: Page,
    readonly action: Action,
    private readonly masks: readonly Rect[],
    private readonly secrets: Set<string>,
  ) {
    this.probe = new RemoteProbe(page.mainFrame(), probeSettings(action, masks));
    this.outset = { url: page.url(), controls: [] };
    this.sites = [page.url()];
    this.latest = unreadReport(page.url(), nominalViewport(page));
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
  open(): Promise<number | undefined> {
    return (this.opening ??= this.attempt(async () => {
      const { documentId, viewport } = await this.probe.ask('identify');
      this.latest = { ...this.latest, viewport };
      return documentId;
    }));
  }

  /** `isLate` tells whether the action has gone ahead, so that what is read is no longer its outset. */
  begin(locator: Locator | undefined, isLate: () => boolean): Promise<void> {
    return (this.beginning ??= this.open().then(() => this.readOutset(locator, isLate)));
  }

  /** A question that is held up is awaited again rather than sent again. */
  read(): Promise<void> {
    return (this.reading ??= this.readReport().finally(() => (this.reading = undefined)));
  }

  async texts(): Promise<PageText[]> {
    await this.beginning;
    const texts = (await this.attempt(() => this.probe.ask('texts'))) ?? [{ body: '', headings: '', fields: '' }];
    const framed = await textOfFrames(await this.foreignFrames());
    return texts.map((text) => ({ ...text, body: `${text.body}\n${framed}` }));
  }

  /** Also of a page that has closed or stands at a dialog, which has told of what was typed as it happened. */
  keepSecrets(): void {
    const typed = [this.probe, this.framed?.probe].flatMap((probe) => [...(probe?.typedSecrets ?? [])]);
    for (const secret of [...this.latest.secrets, ...typed]) this.secrets.add(secret);
    // The field may have cut or changed it, and gone with its document since.
    const { text } = this.action;
    const isElsewhere = this.latest.fields.some(({ isSecret, gotInput }) => gotInput && !isSecret);
    if (text && typed.length > 0 && !isElsewhere) this.secrets.add(text);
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
    this.keepSecrets();
    await Promise.allSettled([this.probe.stop(), this.framed?.probe.stop()]);
  }

  /** A page in which the probe cannot run is left to its pixels and to the browser's events. */
  private async attempt<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
    if (this.isUnreadable) return undefined;
    try {
      return await persist(this.page, this.stop.signal, work);
    } catch (error) {
      if (this.page.isClosed()) throw error;
      [this.isUnreadable, this.hasOutset] = [true, false];
      this.latest = unreadReport(this.page.url(), this.latest.viewport);
      return undefined;
    }
  }

  private async foreignFrames(): Promise<ForeignFrame[]> {
    return foreignFrames(this.page, (await this.attempt(() => this.probe.ask('closedFrames'))) ?? []);
  }

  private probeIn({ frame, box }: ForeignFrame): RemoteProbe {
    return new RemoteProbe(frame, probeSettings(this.action, this.masks, { x: -box.x, y: -box.y }));
  }

  private async readOutset(locator: Locator | undefined, isLate: () => boolean): Promise<void> {
    const foreign = enteredFrame(await this.foreignFrames(), this.action);
    // Measured again, since the page may have moved the element or drawn it afresh while it was observed.
    const located = (await locator?.boundingBox({ timeout: LOCATING_MS }).catch(() => null)) ?? undefined;
    const begun = await this.attempt(() => this.probe.begin(located));
    if (!begun) return;
    let { outset, blank } = begun;
    if (foreign) {
      const [probe, origin] = [this.probeIn(foreign), foreign.box];
      this.framed = { probe, origin };
      this.sites.push(foreign.frame.url());
      const inFrame = await probe.begin(located && shift(located, { x: -origin.x, y: -origin.y })).catch(() => {});
      if (inFrame) outset = mergeOutsets(outset, inFrame.outset, origin);
      if (inFrame) blank = mergeReports(blank, inFrame.blank, origin);
    }
    for (const secret of blank.secrets) this.secrets.add(secret);
    if (isLate()) return;
    [this.outset, this.latest, this.standing, this.hasOutset] = [outset, blank, begun.standing, true];
    this.sites[0] = outset.url;
  }

  private async readReport(): Promise<void> {
    await this.beginning;
    const whole = await this.attempt(() => reportOf(this.probe));
    if (!whole) return;
    // The action may have closed the frame.
    const inFrame = this.framed && (await reportOf(this.framed.probe).catch(() => undefined));
    const report = this.framed && inFrame ? mergeReports(whole, inFrame, this.framed.origin) : whole;
    this.latest = { ...report, isOpaque: report.isOpaque || !this.hasOutset };
    const isTextLost = this.action.text !== undefined && !report.fields.some(({ gotInput }) => gotInput);
    if (isTextLost && !this.hasSoughtText) await this.seekText();
  }

  /** An action in words does not tell which frame it goes into. The focus does, afterwards. */
  private async seekText(): Promise<void> {
    this.hasSoughtText = true;
    const foreign = enteredFrame(await this.foreignFrames(), {});
    if (!foreign) return;
    const probe = this.probeIn(foreign);
    const found = await probe.begin().catch(() => {});
    for (const secret of found?.blank.secrets ?? []) this.secrets.add(secret);
    await probe.stop().catch(() => {});
  }
}

async function reportOf(probe: RemoteProbe): Promise<Report> {
  const report = await probe.ask('report');
  const hasLostTouches = probe.hasLeftDocument || report.touches.length === 0;
  return hasLostTouches ? { ...report, touches: probe.firstTouch ? [probe.firstTouch] : [] } : report;
}
