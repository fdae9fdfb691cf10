// The one part of the witness that must run among the page's own scripts. It tells the probe of timers and requests,
// which no DOM event does. A page may have replaced any global, so this file imports nothing and names none of them:
// `window` cannot be replaced, and the rest is reached from literals.

/** The window of the page or of one of its frames. */
export type Realm = Window & typeof globalThis;

/** Sent as an event on the document, which crosses worlds at once. The probe cancels the event to answer yes. */
export type Tap =
  /** `during`: the type of the event whose listener sets it. */
  | [kind: 'is-timer-caused', during?: string]
  | [kind: 'timer-set', id: string, ms: number]
  | [kind: 'timer-fired' | 'timer-cleared', id: string]
  /** Yes: follow it. */
  | [kind: 'request', id: number, address: string, method: string]
  /** Yes: send its body. */
  | [kind: 'answer', id: number, state: number | 'failed' | 'cancelled', type?: string | null, length?: string | null]
  | [kind: 'body', id: number, text: string]
  | [kind: 'effect', effect: 'copy' | 'file-chooser' | 'socket'];

export interface Taps {
  /** Puts the page's functions back. */
  stop(): void;
}

type Call = (...args: unknown[]) => unknown;
type Around = (original: Call, self: unknown, args: unknown[]) => unknown;
type Wrap = (owner: () => object, name: string, around: Around) => void;
type Tell = (...tap: Tap) => boolean;

const Plain = {}.constructor as ObjectConstructor;
const nothing = (): void => {};
const apply = (call: unknown, self: unknown, args: unknown[]): unknown => nothing.apply.call(call as Call, self, args);

/** Nothing that goes wrong here may reach the page. */
function quietly<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A proxy looks native, and keeps the properties that fake clocks and other tools hang on these functions. */
function standInFor(original: Call, call: (self: unknown, args: unknown[]) => unknown): unknown {
  const isNative = quietly(() => /^function Proxy\(\) \{\s*\[native code\]/.test(`${window.Proxy}`));
  if (isNative) return new window.Proxy(original, { apply: (_, self, args) => call(self, args) });
  return Plain.setPrototypeOf(function (this: unknown, ...args: unknown[]) {
    return call(this, args);
  }, original);
}

function tapTimers(realm: Realm, wrap: Wrap, tell: Tell): void {
  const eventType = (): string | undefined =>
    quietly(() => (realm.event?.eventPhase ? `${realm.event.type}` : undefined));
  const start: Around = (original, self, args) => {
    const handler = args[0];
    if (typeof handler !== 'function' || !tell('is-timer-caused', eventType())) return apply(original, self, args);
    args[0] = function (this: unknown, ...given: unknown[]) {
      quietly(() => tell('timer-fired', `${id}`));
      return apply(handler, this, given);
    };
    const id = apply(original, self, args);
    quietly(() => tell('timer-set', `${id}`, +(args[1] as number) || 0));
    return id;
  };
  const clear: Around = (original, self, args) => {
    quietly(() => tell('timer-cleared', `${args[0]}`));
    return apply(original, self, args);
  };
  wrap(() => realm, 'setTimeout', start);
  wrap(() => realm, 'setInterval', start);
  wrap(() => realm, 'clearTimeout', clear);
  wrap(() => realm, 'clearInterval', clear);
}

function tapRequests(realm: Realm, wrap: Wrap, tell: Tell): void {
  let requests = 0;
  const followFetch = (result: Promise<Response>, input?: Partial<Request>, init?: RequestInit): unknown => {
    const id = ++requests;
    if (typeof result.then !== 'function') return result;
    if (!tell('request', id, `${input?.url ?? input}`, `${init?.method ?? input?.method ?? 'GET'}`)) return result;
    const noteResponse = ({ status, headers }: Response): boolean =>
      tell('answer', id, status ?? 200, headers?.get('content-type'), headers?.get('content-length'));
    const readBody = (response: Response): unknown =>
      response
        .clone()
        .text()
        .then((text) => tell('body', id, text), nothing);
    // The page gets the later promise, so that a rejection which it ignores is still reported as unhandled.
    const followed = result.then(
      (response) => {
        quietly(() => noteResponse(response) && readBody(response));
        return response;
      },
      (error: Error | undefined) => {
        quietly(() => tell('answer', id, error?.name === 'AbortError' ? 'cancelled' : 'failed'));
        throw error;
      },
    );
    // A `fetch` of the page's own may hang more on its promise, such as a way to cancel.
    if (Plain.keys(result).length <= Plain.keys(followed).length) return followed;
    followed.then(nothing, nothing);
    return result;
  };
  wrap(
    () => realm,
    'fetch',
    (original, self, args) => {
      const result = apply(original, self, args);
      return (
        quietly(() => followFetch(result as Promise<Response>, args[0] as Request, args[1] as RequestInit)) ?? result
      );
    },
  );

  const followXhr = (xhr: XMLHttpRequest, method: unknown, address: unknown): void => {
    const id = ++requests;
    if (!tell('request', id, `${address}`, `${method}`)) return;
    const noteAnswer = (): void => {
      if (xhr.readyState !== xhr.DONE) return;
      xhr.removeEventListener('readystatechange', onChange);
      const header = (name: string): string | null => xhr.getResponseHeader(name);
      if (!tell('answer', id, xhr.status || 'failed', header('content-type'), header('content-length'))) return;
      tell('body', id, typeof xhr.response === 'string' ? xhr.response : realm.JSON.stringify(xhr.response));
    };
    const onChange = (): void => quietly(noteAnswer);
    xhr.addEventListener('readystatechange', onChange);
    xhr.addEventListener('abort', () => tell('answer', id, 'cancelled'), { once: true });
  };
  wrap(
    () => realm.XMLHttpRequest.prototype,
    'open',
    (original, self, args) => {
      const result = apply(original, self, args);
      quietly(() => followXhr(self as XMLHttpRequest, args[0], args[1]));
      return result;
    },
  );
}

function tapEffects(realm: Realm, wrap: Wrap, tell: Tell): void {
  const note =
    (effect: 'copy' | 'file-chooser' | 'socket'): Around =>
    (original, self, args) => {
      // A file input that is not in the page sends it no event.
      const counts = effect !== 'file-chooser' || quietly(() => (self as Element).matches('input[type=file]'));
      if (counts) tell('effect', effect);
      return apply(original, self, args);
    };
  wrap(() => realm.HTMLElement.prototype, 'click', note('file-chooser'));
  wrap(() => realm.HTMLInputElement.prototype, 'showPicker', note('file-chooser'));
  wrap(() => Plain.getPrototypeOf(realm.navigator.clipboard), 'writeText', note('copy'));
  wrap(() => realm.WebSocket.prototype, 'send', note('socket'));
}

/** Taps this window, and each frame on whose element the probe sends the event `${channel}-frame`. */
export function installTaps(channel: string): Taps {
  let isStopped = false;
  let undo = nothing;
  const onStop = (step: () => void): void => {
    const earlier = undo;
    undo = () => (quietly(step), earlier());
  };

  const wrap: Wrap = (ownerOf, name, around) =>
    quietly(() => {
      const owner = ownerOf() as Record<string, unknown>;
      // Setting an accessor would run the page's own code.
      const original = Plain.getOwnPropertyDescriptor(owner, name)?.value as Call | undefined;
      if (typeof original !== 'function') return;
      const standIn = standInFor(original, (self, args) =>
        isStopped ? apply(original, self, args) : around(original, self, args),
      );
      owner[name] = standIn;
      onStop(() => owner[name] === standIn && (owner[name] = original));
    });

  function tap(realm: Realm): void {
    const { document } = realm;
    const tell: Tell = (...detail) =>
      !isStopped &&
      !!quietly(() => {
        const event = document.createEvent('CustomEvent');
        event.initCustomEvent(channel, false, true, detail);
        return !document.dispatchEvent(event);
      });
    tapTimers(realm, wrap, tell);
    tapRequests(realm, wrap, tell);
    tapEffects(realm, wrap, tell);
    const onFrame = (event: Event): void =>
      quietly(() => tap((event.composedPath()[0] as HTMLIFrameElement).contentWindow as Realm));
    document.addEventListener(`${channel}-frame`, onFrame, true);
    onStop(() => document.removeEventListener(`${channel}-frame`, onFrame, true));
  }

  quietly(() => tap(window));
  return {
    stop() {
      isStopped = true;
      undo();
    },
  };
}
