import { isWorthReading, readAnswer } from '../../core/live/requests.js';
import type { PageRequest, Report } from '../../core/live/signals.js';
import type { Causes } from './causes.js';
import { tidy } from './text.js';
import { wrap, type Realm } from './wrap.js';

const ASSET = /\.(png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|otf|css)(\?|$)/i;
const MOST_CALLS = 100;

/** Follows the action out of the page: into requests, sockets, the clipboard, the file chooser and exceptions. */
export class Calls {
  private readonly requests: PageRequest[] = [];
  private readonly backgroundUrls = new Set<string>();
  private readonly unseen = new Set<Report['unseen'][number]>();
  private readonly exceptions = new Set<string>();

  /** `readsBodies`: no driver outside the page can read them. */
  constructor(
    private readonly stop: AbortSignal,
    private readonly causes: Causes,
    private readonly readsBodies: boolean,
  ) {}

  get hasRequested(): boolean {
    return this.requests.length > 0;
  }

  follow(realm: Realm): void {
    this.followFetch(realm);
    this.followXhr(realm);
    const note = <Owner extends object>(owner: Owner, name: keyof Owner, effect: Report['unseen'][number]): void =>
      wrap(this.stop, owner, name, (call, args, self) => {
        // A file input that is not in the page sends it no event.
        const counts = effect !== 'file-chooser' || (self as Element).matches?.('input[type=file]');
        if (counts && this.causes.isResponsible()) this.unseen.add(effect);
        return call(...args);
      });
    note(realm.HTMLElement.prototype, 'click', 'file-chooser');
    note(realm.HTMLInputElement.prototype, 'showPicker', 'file-chooser');
    note(realm.Clipboard?.prototype, 'writeText', 'copy');
    note(realm.WebSocket?.prototype, 'send', 'socket');

    const noteThrown = (message: unknown): void => {
      if (typeof message === 'string' && this.causes.isResponsible()) this.exceptions.add(tidy(message));
    };
    const options = { signal: this.stop };
    realm.addEventListener('error', ({ message }) => noteThrown(message), options);
    realm.addEventListener('unhandledrejection', ({ reason }) => noteThrown(reason?.message ?? reason), options);
  }

  report(): Pick<Report, 'requests' | 'backgroundUrls' | 'unseen' | 'exceptions'> {
    return {
      requests: this.requests.slice(0, MOST_CALLS).map((request) => ({ ...request })),
      backgroundUrls: [...this.backgroundUrls].slice(-MOST_CALLS),
      unseen: [...this.unseen],
      exceptions: [...this.exceptions].slice(0, MOST_CALLS),
    };
  }

  private start(realm: Realm, address: string, method: string): PageRequest | undefined {
    // A link resolves an address without the global `URL`, which pages use as a name of their own.
    const link = realm.document.createElement('a');
    link.href = address;
    const url = link.href;
    if (ASSET.test(url) || !this.causes.isResponsible()) return void this.backgroundUrls.add(url);
    const request: PageRequest = { url, method: method.toUpperCase(), state: 'pending' };
    this.requests.push(request);
    return request;
  }

  private finish(request: PageRequest, state: PageRequest['state']): void {
    request.state = state;
    this.causes.followUp();
  }

  private followFetch(realm: Realm): void {
    wrap(this.stop, realm, 'fetch', (call, args) => {
      const [input, init] = args as [Partial<Request> | undefined, RequestInit | undefined];
      const request = this.start(realm, input?.url ?? String(input), String(init?.method ?? input?.method ?? 'GET'));
      if (!request) return call(...args);
      return Promise.resolve(call(...args) as Promise<Response>).then(
        (response) => {
          this.finish(request, response.status);
          if (this.readsBodies && isWorthReading((name) => response.headers?.get(name))) {
            const reading = response.clone().text();
            reading.then((body) => (request.answer = readAnswer(body))).catch(() => {});
          }
          return response;
        },
        (error: unknown) => {
          this.finish(request, (error as Error | undefined)?.name === 'AbortError' ? 'cancelled' : 'failed');
          throw error;
        },
      );
    });
  }

  private followXhr(realm: Realm): void {
    wrap(this.stop, realm.XMLHttpRequest?.prototype, 'open', (call, args, self) => {
      const xhr = self as XMLHttpRequest;
      const request = this.start(realm, String(args[1]), String(args[0]));
      if (!request) return call(...args);
      const onChange = (): void => {
        if (xhr.readyState !== xhr.DONE) return;
        this.finish(request, xhr.status || 'failed');
        if (!this.readsBodies || !isWorthReading((name) => xhr.getResponseHeader(name))) return;
        request.answer = readAnswer(typeof xhr.response === 'string' ? xhr.response : JSON.stringify(xhr.response));
      };
      xhr.addEventListener('readystatechange', onChange, { signal: this.stop });
      xhr.addEventListener('abort', () => this.finish(request, 'cancelled'), { signal: this.stop });
      return call(...args);
    });
  }
}
