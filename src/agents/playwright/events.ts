import type { EventEmitter } from 'node:events';
import type { ConsoleMessage, Dialog, Download, Frame, Page, Request, Response } from 'playwright-core';
import { CriticError } from '../../core/errors.js';
import { isWorthReading, readAnswer } from '../../core/live/requests.js';
import type { BrowserEvents, PageRequest } from '../../core/live/signals.js';

/** A renderer answers nothing while its navigation is pending. After this long, the step goes on with what it has. */
const STALL_MS = 300;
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
  private hasBegun = false;
  private hasCrashed = false;
  private navigationStartedAt = 0;
  private isAwaitingCommit = false;

  constructor(private readonly page: Page) {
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

  get isOpeningTab(): boolean {
    const loads = this.tabLoads.filter(({ state }) => state !== 'cancelled');
    return loads.length > 0 && this.newPages.length === 0 && this.seen.downloads.length === 0;
  }

  begin(): void {
    const { page, seen } = this;
    this.hasBegun = true;
    this.on(page.context(), 'page', (opened: Page) => this.newPages.push(opened));
    this.on(page, 'popup', (popup: Page) => this.popups.add(popup));
    this.on(page, 'download', (download: Download) => {
      const file = { name: download.suggestedFilename(), hasFailed: false };
      seen.downloads.push(file);
      // A context that accepts no downloads cancels each one, which is not the page's failure.
      download.failure().then(
        (failure) => (file.hasFailed = !!failure && !/acceptDownloads/.test(failure)),
        () => {},
      );
    });
    this.on(page, 'dialog', (dialog: Dialog) => this.noteDialog(dialog));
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

  /** Settles as `work` does, or with `fallback` once a navigation holds it up. Rejects if the page is gone. */
  async unlessStalled<Value>(work: Promise<Value>, fallback: Value | undefined): Promise<Value> {
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Value>((resolve, reject) => {
        work.then(resolve, reject);
        timer = setInterval(() => {
          const isStalled = this.isNavigating && performance.now() - this.navigationStartedAt > STALL_MS;
          if (this.hasCrashed || this.page.isClosed()) reject(new Error('the page is gone'));
          else if (isStalled && fallback !== undefined) resolve(fallback);
        }, 50);
      });
    } catch (error) {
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
    // First in line, so that a caller's `once` listener is still there to be counted.
    emitter.prependListener(event, listener);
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

  private noteDialog(dialog: Dialog): void {
    this.seen.dialogs.push({ type: dialog.type(), message: dialog.message() });
    const count = (source: object): number => (source as EventEmitter).listenerCount('dialog');
    if (count(this.page) + count(this.page.context()) > 1) return;
    // Playwright closes dialogs only while nobody listens, so this does what it would have done.
    (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
  }
}
