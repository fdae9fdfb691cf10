import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { launchChromium } from '../support/chromium.js';

const STYLE = `<style>
  body { font: 16px/1.4 sans-serif; margin: 24px; background: #fbfaf7 }
  button { font: inherit; padding: 8px 14px; border: 1px solid #777; background: #eee }
  button:hover { background: #cfe3d4 }
  input, select { font: inherit; padding: 5px }
  @keyframes whirl { to { transform: rotate(360deg) } }
  .whirl { width: 32px; height: 32px; margin: 20px; border: 4px solid #ddd; border-left-color: #084; border-radius: 50%; animation: whirl .8s linear infinite }
</style>`;

/** Serves the pages that a test registers, and endpoints that answer in every good and bad way. */
export async function startSite() {
  const pages: string[] = [];
  const hits: string[] = [];
  const held: (() => void)[] = [];
  const server = createServer((request, response) => {
    const [, first, second] = request.url!.split(/[/?]/);
    const send = (status, body, headers = {}) =>
      response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
    hits.push(`${request.method} ${request.url}`);
    if (first === 'page') send(200, `<!doctype html>${STYLE}<body>${pages[Number(second)]}`);
    else if (first === 'status') send(Number(second), `${STYLE}<h1>Reading room</h1><p>Open every weekday.</p>`);
    else if (first === 'slow') setTimeout(() => send(200, 'done'), Number(second));
    else if (first === 'held') held.push(() => send(200, 'done'));
    else if (first === 'refusal')
      send(200, '{"ok":false,"error":"Loans are frozen"}', { 'content-type': 'application/json' });
    else if (first === 'reset') request.socket.destroy();
    else if (first === 'broken-attachment') {
      response.writeHead(200, { 'content-disposition': 'attachment; filename=loans.csv', 'content-length': 99_999 });
      response.write('a,b'.repeat(1000));
      setTimeout(() => request.socket.destroy(), 500);
    } else if (first === 'attachment') send(200, 'a,b', { 'content-disposition': 'attachment; filename=loans.csv' });
    else send(first === 'favicon.ico' ? 204 : 500, '');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    hits,
    add: (html) => `${origin}/page/${pages.push(html) - 1}`,
    release: () => held.splice(0).forEach((answer) => answer()),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A browser, a site and the shipped critic for one test file. */
export function useStage() {
  const stage = {
    async open(html, options = {}) {
      const context = await stage.browser.newContext({ viewport: { width: 800, height: 500 }, ...options });
      const page = await context.newPage();
      await page.goto(stage.site.add(html));
      return page;
    },
  } as {
    open(html: string, options?: object): Promise<import('playwright-core').Page>;
    browser: Awaited<ReturnType<typeof launchChromium>>;
    site: Awaited<ReturnType<typeof startSite>>;
    critic: Awaited<ReturnType<typeof loadCritic>>;
  };
  beforeAll(async () => {
    [stage.browser, stage.site, stage.critic] = await Promise.all([launchChromium(), startSite(), loadCritic()]);
  });
  afterEach(({ task }) => task.concurrent || Promise.all(stage.browser.contexts().map((context) => context.close())));
  afterAll(async () => {
    await Promise.all([stage.browser.close(), stage.critic.close()]);
    stage.site.close();
  });
  return stage;
}

/** Tests that run at the same time. Each has an `open` of its own, whose pages are closed as it ends. */
export function sideBySide(stage: ReturnType<typeof useStage>) {
  return test.extend<{ open: typeof stage.open }>({
    open: async ({ signal }, use) => {
      signal.throwIfAborted();
      const pages: Awaited<ReturnType<typeof stage.open>>[] = [];
      await use((html, options) => stage.open(html, options).then((page) => (pages.push(page), page)));
      await Promise.all(pages.map((page) => page.context().close()));
    },
  }).concurrent;
}

/** For pages on which nothing moves by itself and no effect comes unannounced. */
export const BRISK = { observeMs: 0, patienceMs: 0, deadlineMs: 20_000 };

export async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + Math.min(width / 2, 40), y: y + height / 2 };
}
