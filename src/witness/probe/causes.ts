import type { PageRequest, Report } from './report.js';

export interface Causes {
  /** The action's own handler, timer or response is running right now. */
  isRunning(): boolean;
  /** Something of the action's ran a moment ago. Frameworks render a task or two after their handlers. */
  isRecent(): boolean;
  /** The pointer or the focus is moving, which restyles things without being an effect. */
  isPassive(): boolean;
  hasRequested(): boolean;
  hasSeenInput(): boolean;
  /** `isNow`: the action is a function of this page that is about to be called. */
  begin(isNow: boolean): void;
  endAction(): void;
  report(): Pick<Report, 'hasPendingTimer' | 'requests' | 'backgroundUrls'>;
}

/**
 * Follows the action into the timers and requests that it starts, by wrapping them until `stop` fires. This is what
 * lets a step end at once on a quiet page and still wait for a late message. Runs in the page: see `source.ts`.
 */
export function trackCauses(stop: AbortSignal, isHover: boolean): Causes {
  const RECENT_MS = 120;
  const REQUEST_LAG_MS = 300;
  /** Longer timers dismiss toasts and end sessions; they seldom deliver an effect. */
  const LONGEST_TIMER_MS = 1900;
  const TIMER_HORIZON_MS = 3000;
  const ACTIVE =
    'pointerdown mousedown pointerup mouseup click dblclick auxclick contextmenu touchstart touchend keydown keypress keyup beforeinput input change paste submit wheel drop';
  const PASSIVE =
    'pointerover pointerenter pointermove pointerout pointerleave mouseover mouseenter mousemove mouseout mouseleave focus focusin blur focusout';

  const ASSET = /\.(png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|otf|css)(\?|$)/i;

  let hasBegun = false;
  let isPerforming = false;
  let events: Event[] = [];
  let isFollowingUp = false;
  let begunAt = -Infinity;
  let lastInputAt = -Infinity;
  let lastFollowUpAt = -Infinity;
  const timers = new Set<unknown>();
  const requests: PageRequest[] = [];
  const backgroundUrls = new Set<string>();

  const isActive = (event: Event): boolean => isHover || ACTIVE.split(' ').includes(event.type);
  // An event keeps its phase through its handlers' microtasks, and loses it before any other task runs.
  const current = (): Event | undefined => events.filter((event) => event.eventPhase !== Event.NONE).at(-1);
  for (const type of `${ACTIVE} ${PASSIVE}`.split(' ')) {
    const note = (event: Event): void => {
      if (!hasBegun) return;
      events = [...events.filter((earlier) => earlier.eventPhase !== Event.NONE), event];
      if (isActive(event)) lastInputAt = performance.now();
    };
    addEventListener(type, note, { capture: true, passive: true, signal: stop });
  }

  const nextTask = new MessageChannel();
  nextTask.port1.onmessage = () => (isFollowingUp = false);
  stop.addEventListener('abort', () => nextTask.port1.close());
  function followUp(): void {
    isFollowingUp = true;
    lastFollowUpAt = performance.now();
    nextTask.port2.postMessage(0);
  }

  function isRunning(): boolean {
    const event = current();
    return !stop.aborted && (event ? isActive(event) : isFollowingUp);
  }

  /** An action that calls the page's code directly sends no event, so all that happens meanwhile is its doing. */
  function isScripted(): boolean {
    return isPerforming && lastInputAt < 0;
  }

  function wrap<Owner extends object, Name extends keyof Owner>(
    owner: Owner,
    name: Name,
    around: (call: (...args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
  ): void {
    const original = owner[name];
    // A proxy keeps the properties that fake clocks and other tools hang on these functions.
    const wrapper = new Proxy(original as (...args: unknown[]) => unknown, {
      apply(target, self: unknown, args: unknown[]): unknown {
        const call = (...given: unknown[]): unknown => Reflect.apply(target, self, given);
        return stop.aborted ? call(...args) : around(call, args, self);
      },
    }) as Owner[Name];
    Reflect.set(owner, name, wrapper);
    stop.addEventListener('abort', () => {
      if (owner[name] === wrapper) Reflect.set(owner, name, original);
    });
  }

  for (const name of ['setTimeout', 'setInterval'] as const) {
    wrap(window, name, (call, args) => {
      const [handler, delay, ...rest] = args;
      // Checking a field as it loses focus is the one passive event whose timers matter.
      const isCaused = isRunning() || /blur|focusout/.test(current()?.type ?? '');
      if (typeof handler !== 'function' || !isCaused) return call(...args);
      const run = (...given: unknown[]): unknown => {
        timers.delete(id);
        if (!stop.aborted) followUp();
        return Reflect.apply(handler, window, given);
      };
      const id = call(run, delay, ...rest);
      const ms = Number(delay) || 0;
      if (ms <= LONGEST_TIMER_MS && performance.now() + ms - Math.max(lastInputAt, begunAt) <= TIMER_HORIZON_MS)
        timers.add(id);
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    wrap(window, name, (call, args) => {
      timers.delete(args[0]);
      return call(...args);
    });
  }

  function start(address: string, method: string): PageRequest | undefined {
    if (!URL.canParse(address, document.baseURI)) return undefined;
    const url = new URL(address, document.baseURI).href;
    const isLate = performance.now() - Math.max(lastInputAt, lastFollowUpAt) > REQUEST_LAG_MS;
    if (ASSET.test(url) || (isLate && !isRunning() && !isScripted())) {
      backgroundUrls.add(url);
      return undefined;
    }
    const request: PageRequest = { url, method: method.toUpperCase(), state: 'pending' };
    requests.push(request);
    return request;
  }

  function finish(request: PageRequest, state: PageRequest['state']): void {
    request.state = state;
    if (!stop.aborted) followUp();
  }

  wrap(window, 'fetch', (call, args) => {
    const [input, init] = args as Parameters<typeof fetch>;
    const given = input instanceof Request ? input : { url: String(input), method: 'GET' };
    const request = start(given.url, init?.method ?? given.method);
    if (!request) return call(...args);
    return Promise.resolve(call(...args) as Promise<Response>).then(
      (response) => {
        finish(request, response.status);
        return response;
      },
      (error: unknown) => {
        finish(request, (error as Error | undefined)?.name === 'AbortError' ? 'cancelled' : 'failed');
        throw error;
      },
    );
  });
  wrap(XMLHttpRequest.prototype, 'open', (call, args, self) => {
    const xhr = self as XMLHttpRequest;
    const request = start(String(args[1]), String(args[0]));
    if (request) {
      const onDone = (): void => {
        if (xhr.readyState === XMLHttpRequest.DONE) finish(request, xhr.status || 'failed');
      };
      xhr.addEventListener('readystatechange', onDone, { signal: stop });
      xhr.addEventListener('abort', () => finish(request, 'cancelled'), { signal: stop });
    }
    return call(...args);
  });

  return {
    isRunning,
    isRecent() {
      return isScripted() || performance.now() - Math.max(lastInputAt, lastFollowUpAt) <= RECENT_MS;
    },
    isPassive: () => current() !== undefined && !isRunning(),
    hasRequested: () => requests.length > 0,
    hasSeenInput: () => lastInputAt >= 0,
    begin(isNow) {
      hasBegun = isPerforming = true;
      begunAt = performance.now();
      if (isNow) followUp();
    },
    endAction: () => void (isPerforming = false),
    report() {
      return {
        hasPendingTimer: timers.size > 0,
        requests: requests.map((request) => ({ ...request })),
        backgroundUrls: [...backgroundUrls],
      };
    },
  };
}
