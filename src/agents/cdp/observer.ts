import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

/** A command, an answer or an event of the DevTools protocol. */
export interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: Record<string, unknown>;
  result?: object;
}

/**
 * The commands that reach the browser. All else that Playwright sends is answered here: it would close dialogs, redirect
 * downloads, emulate focus, media and fonts, and release targets that the real driver has paused.
 */
const READING = new Set([
  'Browser.getVersion',
  'DOM.describeNode',
  'DOM.getBoxModel',
  'DOM.getContentQuads',
  'DOM.getFrameOwner',
  'DOM.resolveNode',
  'Inspector.enable',
  'Network.enable',
  'Network.getResponseBody',
  'Page.addScriptToEvaluateOnNewDocument',
  'Page.captureScreenshot',
  'Page.createIsolatedWorld',
  'Page.enable',
  'Page.getFrameTree',
  'Page.setLifecycleEventsEnabled',
  'Runtime.callFunctionOn',
  'Runtime.enable',
  'Runtime.evaluate',
  'Runtime.getProperties',
  'Runtime.releaseObject',
  'Storage.getCookies',
  'Target.attachToBrowserTarget',
  'Target.attachToTarget',
  'Target.detachFromTarget',
  'Target.getTargetInfo',
  'Target.getTargets',
  'Target.setAutoAttach',
]);

/** A service worker stays alive for as long as a debugger is attached to it. */
const TABS = [{ type: 'page' }];
const PARTS_OF_A_TAB = [{ type: 'iframe' }, { type: 'worker' }];
/** For commands whose answers nobody reads. Playwright counts its own from 1. */
export const OWN_ID = 2 ** 31 - 1;

/** The browser tells of downloads only to whoever takes them over. Their page tells anyone. */
function asBrowserEvent({ method, params }: Message): Message | undefined {
  if (method === 'Page.downloadWillBegin') return { method: 'Browser.downloadWillBegin', params };
  if (method !== 'Page.downloadProgress') return undefined;
  // A driver that accepts no downloads cancels each before its first byte, which is not the page's failure.
  const isDenied = params?.state === 'canceled' && params.receivedBytes === 0;
  return { method: 'Browser.downloadProgress', params: isDenied ? { ...params, state: 'completed' } : params };
}

/** A connection for Playwright's `connectOverCDP` through which it can watch a browser but not drive it. */
export class Observer {
  onmessage?: (message: object) => void;
  onclose?: () => void;
  private readonly thread: Worker;
  private lastDownload: unknown;

  constructor(socketAddress: string) {
    // The caller's own flags, such as --input-type, are not for this thread.
    this.thread = new Worker(new URL('./socket-thread.js', import.meta.url), {
      workerData: socketAddress,
      execArgv: [],
    });
    // An exit follows every error.
    this.thread.on('error', () => {});
    this.thread.on('exit', () => this.onclose?.());
    this.thread.on('message', (message: Message | 'open') => {
      if (message !== 'open' && !this.isToldAgain(message)) this.deliver(asBrowserEvent(message) ?? message);
    });
  }

  async opened(): Promise<void> {
    await once(this.thread, 'message');
  }

  send(command: object): void {
    const { id, sessionId, method = '' } = command as Message;
    if (method === 'Target.setAutoAttach') this.autoAttach({ id, sessionId }, false);
    else if (READING.has(method)) this.thread.postMessage(command);
    else this.deliver({ id, sessionId, result: {} });
  }

  /** While this is on, a new tab waits for one round trip, so that its first request is seen. */
  holdNewTabs(isOn: boolean): void {
    this.autoAttach({ id: OWN_ID }, isOn);
  }

  close(): void {
    void this.thread.terminate();
  }

  /** Each session on a page tells of its download, and Playwright would finish only the last of these. */
  private isToldAgain({ method, params }: Message): boolean {
    if (method !== 'Page.downloadWillBegin') return false;
    const isKnown = params?.guid === this.lastDownload;
    this.lastDownload = params?.guid;
    return isKnown;
  }

  private autoAttach({ id, sessionId }: Message, waitForDebuggerOnStart: boolean): void {
    const filter = sessionId ? PARTS_OF_A_TAB : TABS;
    const params = { autoAttach: true, flatten: true, waitForDebuggerOnStart, filter };
    this.thread.postMessage({ id, sessionId, method: 'Target.setAutoAttach', params });
  }

  /** Playwright expects each message in a task of its own. */
  private deliver(message: Message): void {
    setImmediate(() => this.onmessage?.(message));
  }
}
