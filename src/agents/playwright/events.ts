import type { EventEmitter } from 'node:events';
import type { ConsoleMessage, Download, Frame, Page, Request, Response } from 'playwright-core';
import { CriticError } from '../../core/errors.js';
import { isWorthReading, readAnswer } from '../../core/live/requests.js';
import type { BrowserEvents, NativeDialog, PageRequest } from '../../core/live/signals.js';
import { sleep } from '../../core/watch/time.js';
import type { PageDialogs } from './dialogs.js';

/** A renderer answers nothing while its navigation is pending. After this long, the step goes on with what it has. */
const STALL_MS = 300;
/** In a chain of redirects, each document may go before it has answered. */
const OVERTAKEN_MS = 1000;
/** A handler that means to answer a dialog does so sooner. */
const LEFT_OPEN_MS = 700;
/** Playwright's own click does not return while the dialog that it opened is unanswered. */
const STUCK_MS = 3000;
/** A context or a browser closes its pages first. */
const CLOSING_MS = 300;
const MOST_COMPLAINTS = 20;
const LONGEST_COMPLAINT = 400;

export interface SeenRequest extends PageRequest {
  kind: string;
  startedAt: number;
  /** It belongs to the document that the action led to, not to the action. */
  isAfterNavigation: boolean;
  /** Its body is being read. */
  isAwaited?: boolean;
}

export const isCall = ({ kind }: SeenRequest): boolean => kind === 'fetch' || kind === 'xhr';

function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    // Playwright throws for a service worker's request, and for a new tab's first one, which comes before its page.
    return undefined;
  }
}

/** What Playwright reports about one page during one step. */
export class PageEvents {
  readonly requests: SeenRequest[] = [];
  /** Addresses, without their queries, that the page asked for before the action. */
  readonly idleUrls = new Set<string>();
  private readonly tracked = new Map<Request, SeenRequest>();
  private readonly tabLoads: PageRequest[] = [];
  private readonly popups = new Set<Page>();
  private readonly newPages: Page[] = [];
  private readonly seen: Omit<BrowserEvents, 'tabs'> = {
    hasNavigated: false,
    downloads: [],
    dialogs: [],
    exceptions: [],
    consoleErrors: [],
  };
  /** Exceptions and console errors from before the action, which are not its doing when they come again. */
  private readonly idleComplaints = new Set<string>();
  private readonly removers: (() => void)[] = [];
  private hasCrashed = false;
  private isContextClosed = false;
  private navigationStartedAt = 0;
  private isAwaitingCommit = false;
  private navigationRequest: Request | undefined;
  private begunAt = Infinity;

  /** `mayCloseItself`: if the page closes, that is the action's doing and not its owner's. */
  constructor(
    private readonly page: Page,
    private readonly dialogs: PageDialogs,
    private readonly mayCloseItself: () => boolean,
  ) {
    const context = page.context();
    this.on(context, 'request', (request: Request) => this.noteRequest(request));
    this.on(context, 'response', (response: Response) => this.noteResponse(response));
    this.on(context, 'requestfailed', (request: Request) => {
      const isCancelled = /abort|cancel/i.test(request.failure()?.errorText ?? '');
      this.finish(request, isCancelled ? 'cancelled' : 'failed');
    });
    this.on(page, 'pageerror', (error: Error) => this.noteComplaint(this.seen.exceptions, error.message));
    this.on(page, 'console', (message: ConsoleMessage) => {
      // The browser's own entries, such as those for a missing picture, have no arguments.
      if (message.type() === 'error' && message.args().length > 0)
        this.noteComplaint(this.seen.consoleErrors, message.text());
    });
    this.on(context, 'close', () => (this.isContextClosed = true));
    this.on(page, 'crash', () => (this.hasCrashed = true));
    this.on(page, 'framenavigated', (frame: Frame) => {
      if (frame !== page.mainFrame() || !this.isAwaitingCommit || this.isNavigating) return;
      this.isAwaitingCommit = false;
      this.seen.hasNavigated = true;
    });
  }

  get isNavigating(): boolean {
    return this.seen.navigation?.state === 'pending';
  }

  /** Resolves once the navigation that is under way has an answer or is given up. */
  get pendingNavigation(): Promise<unknown> | undefined {
    return this.isNavigating ? this.navigationRequest?.response().catch(() => {}) : undefined;
  }

  /** The page has closed, or waits on a dialog that nobody answers. */
  get isHalted(): boolean {
    return !!this.seen.hasClosed || this.dialogOpenForMs > LEFT_OPEN_MS;
  }

  /** An action that begins at an open dialog may take its time to answer that one. */
  get isStuckOnDialog(): boolean {
    return this.dialogOpenForMs > STUCK_MS && this.dialogs.open !== this.seen.standingDialog;
  }

  private get hasBegun(): boolean {
    return this.begunAt < Infinity;
  }

  private get dialogOpenForMs(): number {
    return Math.min(this.dialogs.openForMs, this.hasBegun ? performance.now() - this.begunAt : Infinity);
  }

  get isOpeningTab(): boolean {
    const loads = this.tabLoads.filter(({ state }) => state !== 'cancelled');
    return loads.length > 0 && this.newPages.length === 0 && this.seen.downloads.length === 0;
  }

  begin(): void {
    const { page, seen } = this;
    this.begunAt = performance.now();
    seen.standingDialog = this.dialogs.open;
    this.on(page.context(), 'page', (opened: Page) => this.newPages.push(opened));
    this.on(page, 'popup', (popup: Page) => this.popups.add(popup));
    this.on(page, 'download', (download: Download) => {
      const file = { name: download.suggestedFilename(), hasFailed: false, isPending: true };
      seen.downloads.push(file);
      // A context that accepts no downloads cancels each one, which is not the page's failure.
      download
        .failure()
        .then((failure) => (file.hasFailed = !!failure && !/acceptDownloads/.test(failure)))
        .catch(() => {})
        .finally(() => (file.isPending = false));
    });
    const noteDialog = (dialog: NativeDialog): void => {
      if (dialog.type === 'unknown') seen.standingDialog ??= dialog;
      else if (seen.dialogs.push(dialog) > MOST_COMPLAINTS) seen.dialogs.shift();
    };
    this.dialogs.listeners.add(noteDialog);
    this.removers.push(() => this.dialogs.listeners.delete(noteDialog));
  }

  /** `followedLink`: a tab without an opener, as a middle click makes, is then this page's too. */
  summary(followedLink: boolean): BrowserEvents {
    const tabs = this.newPages
      .filter((opened) => followedLink || this.popups.has(opened))
      .map((opened) => {
        const load = this.tabLoads.at(-1);
        return { url: load?.url ?? (opened.url() || 'about:blank'), state: load?.state };
      });
    return { ...this.seen, tabs };
  }

  /** Settles as `work` does, or with nothing once the page is held up or has closed itself. Rejects if it is gone. */
  async unlessStalled<Value>(work: Promise<Value>, limitMs = Infinity): Promise<Value | undefined> {
    const askedAt = performance.now();
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Value | undefined>((resolve, reject) => {
        work.then(resolve, reject);
        timer = setInterval(() => {
          const now = performance.now();
          const isStalled = this.isNavigating && now - this.navigationStartedAt > STALL_MS;
          const isOvertaken = this.navigationStartedAt > askedAt && now - askedAt > OVERTAKEN_MS;
          if (this.hasCrashed || this.page.isClosed()) reject(new Error('the page is gone'));
          else if (isStalled || isOvertaken || this.isHalted || now - askedAt > limitMs) resolve(undefined);
        }, 50);
      });
    } catch (error) {
      if (await this.hasClosedItself()) return undefined;
      this.throwIfGone();
      throw error;
    } finally {
      clearInterval(timer);
    }
  }

  throwIfGone(): void {
    if (this.hasCrashed) throw new CriticError('capture-failed', 'The page crashed.');
    if (this.page.isClosed()) throw new CriticError('capture-failed', 'The page was closed.');
  }

  close(): void {
    for (const remove of this.removers.splice(0)) remove();
  }

  private on<Payload>(source: object, event: string, listener: (payload: Payload) => unknown): void {
    const emitter = source as EventEmitter;
    emitter.on(event, listener);
    this.removers.push(() => emitter.off(event, listener));
  }

  private noteRequest(request: Request): void {
    const frame = frameOf(request);
    const isOwn = frame?.page() === this.page;
    const url = request.url();
    if (!this.hasBegun) {
      if (isOwn) this.idleUrls.add(url.split('?')[0]);
      return;
    }
    const record: SeenRequest = {
      url,
      method: request.method(),
      state: 'pending',
      kind: request.resourceType(),
      startedAt: performance.now(),
      isAfterNavigation: this.seen.hasNavigated,
    };
    this.tracked.set(request, record);
    if (request.isNavigationRequest() && frame === this.page.mainFrame()) {
      this.seen.navigation = record;
      this.navigationRequest = request;
      this.navigationStartedAt = record.startedAt;
      this.isAwaitingCommit = true;
    } else if (request.isNavigationRequest() && !frame) {
      this.tabLoads.push(record);
    } else if (isOwn) {
      this.requests.push(record);
    }
  }

  private noteResponse(response: Response): void {
    this.finish(response.request(), response.status());
    const record = this.tracked.get(response.request());
    if (!record || record.isAfterNavigation || !isCall(record) || !isWorthReading((name) => response.headers()[name]))
      return;
    record.isAwaited = true;
    response
      .text()
      .then((body) => (record.answer = readAnswer(body)))
      .catch(() => {})
      .finally(() => (record.isAwaited = false));
  }

  private noteComplaint(list: string[], text: string): void {
    const complaint = String(text).slice(0, LONGEST_COMPLAINT);
    if (!this.hasBegun) this.idleComplaints.add(complaint);
    // What a new document complains of as it loads is its own affair.
    const isOwn = !this.idleComplaints.has(complaint) && !this.seen.hasNavigated;
    if (isOwn && list.length < MOST_COMPLAINTS) list.push(complaint);
  }

  private finish(request: Request, state: PageRequest['state']): void {
    const record = this.tracked.get(request);
    if (record?.state === 'pending') record.state = state;
  }

  private async hasClosedItself(): Promise<boolean> {
    const { page, seen } = this;
    if (!page.isClosed() || !this.hasBegun || this.hasCrashed || !this.mayCloseItself()) return false;
    if (seen.hasClosed === undefined) await sleep(CLOSING_MS);
    return (seen.hasClosed ??= !this.isContextClosed);
  }
}
