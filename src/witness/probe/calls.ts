import { isWorthReading, readAnswer } from '../../core/live/requests.js';
import type { PageRequest, Report } from '../../core/live/signals.js';
import type { Realm, Tap } from '../taps.js';
import type { Causes } from './causes.js';
import { tidy } from './text.js';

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

  /** Gives the function that answers this realm's taps. */
  follow(realm: Realm): (tap: Tap) => boolean {
    const noteThrown = (message: unknown): void => {
      if (typeof message === 'string' && this.causes.isResponsible()) this.exceptions.add(tidy(message));
    };
    const options = { signal: this.stop };
    realm.addEventListener('error', ({ message }) => noteThrown(message), options);
    realm.addEventListener('unhandledrejection', ({ reason }) => noteThrown(reason?.message ?? reason), options);

    const followed = new Map<number, PageRequest>();
    return (tap) => {
      if (tap[0] === 'effect' && this.causes.isResponsible()) this.unseen.add(tap[1]);
      if (tap[0] === 'request') {
        const request = this.start(realm, tap[2], tap[3]);
        return !!request && !!followed.set(tap[1], request);
      }
      const request = (tap[0] === 'answer' || tap[0] === 'body') && followed.get(tap[1]);
      if (request && tap[0] === 'body') request.answer = readAnswer(tap[2]);
      if (!request || tap[0] !== 'answer') return false;
      const [, , state, type, length] = tap;
      request.state = state;
      this.causes.followUp();
      return this.readsBodies && isWorthReading((name) => (name === 'content-type' ? type : length));
    };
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
}
