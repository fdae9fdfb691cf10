import type { Browser, ConnectOverCDPOptions } from 'playwright-core';
import { CriticError, messageOf } from '../../core/errors.js';
import { describeValue } from '../../core/input.js';
import { guard } from '../../core/watch/time.js';
import { Observer } from './observer.js';

const ANSWER_MS = 15_000;
/** A tab that is frozen or shows a dialog answers nothing. It joins when it wakes. */
const TABS_MS = 2000;
const HOW = 'Start Chromium with --remote-debugging-port=9222, and give http://127.0.0.1:9222 or its ws:// address.';

function readAddress(address: unknown): URL {
  const url = URL.parse(String(address).trim());
  if (!url || !/^(ws|http)s?:$/.test(url.protocol)) {
    throw new CriticError('bad-input', `The DevTools address is ${describeValue(address)}. ${HOW}`);
  }
  if (url.pathname.startsWith('/devtools/page/')) {
    throw new CriticError('bad-input', `That is one tab's DevTools address. Give the browser's: http://${url.host}`);
  }
  return url;
}

async function socketAddressOf(url: URL): Promise<string> {
  if (url.protocol.startsWith('ws')) return url.href;
  const version = new URL(url);
  version.pathname = url.pathname.replace(/\/?(json\/version\/?)?$/, '/json/version');
  const response = await fetch(version, { signal: AbortSignal.timeout(ANSWER_MS) });
  const about = (await response.json().catch(() => undefined)) as { webSocketDebuggerUrl?: string } | undefined;
  if (!about?.webSocketDebuggerUrl) throw new Error('what answers there is not a DevTools server');
  return about.webSocketDebuggerUrl;
}

async function loadChromium(): Promise<(typeof import('playwright-core'))['chromium']> {
  const message =
    'watchBrowser needs playwright-core 1.66 or later, and no browser of its: npm install playwright-core';
  const [{ chromium }, { default: about }] = await Promise.all([
    import('playwright-core'),
    import('playwright-core/package.json', { with: { type: 'json' } }),
  ]).catch((cause: unknown) => {
    throw new CriticError('no-backend', message, { cause });
  });
  if (about.version.localeCompare('1.66', 'en', { numeric: true }) < 0) throw new CriticError('no-backend', message);
  return chromium;
}

/** Gives Playwright a view of a browser that someone else drives. */
export async function attach(address: string | URL): Promise<{ browser: Browser; observer: Observer }> {
  const url = readAddress(address);
  const chromium = await loadChromium();
  let observer: Observer | undefined;
  try {
    observer = new Observer(await socketAddressOf(url));
    await guard(observer.opened(), undefined, { ms: ANSWER_MS, what: 'Connecting' });
    const options = { noDefaults: true, timeout: ANSWER_MS, maxPageAttachTime: TABS_MS } as ConnectOverCDPOptions;
    return { browser: await chromium.connectOverCDP(observer, options), observer };
  } catch (error) {
    observer?.close();
    // The rest of the address may hold a key.
    const [cause] = messageOf((error as Error).cause ?? error).split('\n');
    throw new CriticError('capture-failed', `No browser answers at ${url.host} (${cause}). ${HOW}`, { cause: error });
  }
}
