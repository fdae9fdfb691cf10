import type { EventEmitter } from 'node:events';
import type { BrowserContext, Dialog, Page } from 'playwright-core';
import type { NativeDialog } from '../../core/live/signals.js';
import { devToolsOf } from './devtools.js';

const followed = new WeakMap<Page, PageDialogs>();
const overheard = new WeakSet<BrowserContext>();

const listenersOf = (source: object | null): number => (source as EventEmitter | null)?.listenerCount('dialog') ?? 0;

/** A page's native dialogs, followed between steps too, and never answered in the caller's place. */
export class PageDialogs {
  open: NativeDialog | undefined;
  /** Resolves once the dialog that is open has been answered. */
  answered: Promise<void> = Promise.resolve();
  /** Told of each dialog as it opens. Its `state` changes later. */
  readonly listeners = new Set<(dialog: NativeDialog) => void>();
  readonly ready: Promise<void>;
  private openedAt = 0;
  private hasReplied = false;
  private announceAnswer = (): void => {};

  static of(page: Page): PageDialogs {
    if (!followed.has(page)) followed.set(page, new PageDialogs(page));
    return followed.get(page)!;
  }

  private constructor(private readonly page: Page) {
    this.ready = devToolsOf(page).then((session) => {
      if (!session) return overhear(page.context());
      // These also tell of an answer from another driver, and leave Playwright's own handling as it is.
      session.on('Page.javascriptDialogOpening', ({ type, message }) => this.noteOpened(type, message));
      session.on('Page.javascriptDialogClosed', ({ result }) => {
        // It was open before the page was watched, so its words are not known.
        if (!this.open) this.noteOpened('unknown', '');
        this.noteAnswer(result);
      });
      // Not awaited, since a page with a dialog open does not reply.
      session.send('Page.enable').then(
        () => (this.hasReplied = true),
        () => {},
      );
    });
  }

  /** The page has said nothing since it was first watched, and somebody may be keeping a dialog of it open. */
  get mayHaveUnknown(): boolean {
    return (
      !this.hasReplied &&
      listenersOf(this.page) + listenersOf(this.page.context()) > Number(overheard.has(this.page.context()))
    );
  }

  get openForMs(): number {
    return this.open ? performance.now() - this.openedAt : 0;
  }

  noteOpened(type: string, message: string): void {
    this.noteAnswer(false);
    this.open = { type, message, state: 'open' };
    this.openedAt = performance.now();
    this.answered = new Promise((resolve) => (this.announceAnswer = resolve));
    for (const listener of this.listeners) listener(this.open);
  }

  noteAnswer(isAccepted: boolean): void {
    if (this.open) this.open.state = isAccepted ? 'accepted' : 'dismissed';
    this.open = undefined;
    this.announceAnswer();
  }
}

/** Other browsers tell only that a dialog opened, so its answer is taken from the call that gives it. */
function overhear(context: BrowserContext): void {
  if (overheard.has(context)) return;
  overheard.add(context);
  // First in line, so that a caller's `once` listener is still there to be counted.
  context.prependListener('dialog', (dialog: Dialog) => {
    const page = dialog.page();
    const dialogs = page && followed.get(page);
    dialogs?.noteOpened(dialog.type(), dialog.message());
    for (const name of ['accept', 'dismiss'] as const) {
      const answer = dialog[name].bind(dialog);
      dialog[name] = (text?: string) => {
        dialogs?.noteAnswer(name === 'accept');
        return answer(text);
      };
    }
    if (listenersOf(context) + listenersOf(page) > 1) return;
    // Playwright closes dialogs only while nobody listens, so this does what it would have done.
    (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
  });
}
