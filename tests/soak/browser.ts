import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { serveFolder } from '../install/support/static-site.js';
import { launchChromium } from '../support/chromium.js';

const PAGE_SCRIPT = `
  import { loadCritic } from './viscritic/dist/standalone/viscritic.js';
  import { stepAt } from './frames.js';

  const critic = await loadCritic({ backend: 'wasm' });
  export async function score(from, to, width, height) {
    const canvas = new OffscreenCanvas(width, height);
    for (let index = from; index < to; index++) {
      const step = stepAt(index, width, height);
      canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(step.after.data), width), 0, 0);
      await critic.score({ ...step, after: index % 5 ? canvas : await canvas.convertToBlob() });
    }
  }`;

/** Memory is that of the largest renderer process, which holds the page and its worker. */
export async function start(width, height) {
  const folder = mkdtempSync(join(tmpdir(), 'viscritic-soak-'));
  symlinkSync(resolve('.'), join(folder, 'viscritic'));
  symlinkSync(resolve('node_modules/onnxruntime-web'), join(folder, 'onnxruntime-web'));
  copyFileSync('tests/soak/frames.js', join(folder, 'frames.js'));
  writeFileSync(join(folder, 'soak.js'), PAGE_SCRIPT);
  writeFileSync(join(folder, 'index.html'), '<!doctype html><link rel="icon" href="data:,">');
  const site = await serveFolder(folder);
  const browser = await launchChromium();
  const [page, session] = [await browser.newPage(), await browser.newBrowserCDPSession()];
  const foreign = [];
  page.context().on('request', (request) => request.url().startsWith(site.url) || foreign.push(request.url()));
  // The policy stops a foreign request before it is made, and leaves only this trace.
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && foreign.push(message.text()));
  await page.goto(site.url);
  const soak = await page.evaluateHandle(`import('${site.url}soak.js')`);
  return {
    score: (from, to) => soak.evaluate(({ score }, args) => score(...args), [from, to, width, height]),
    async memory() {
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
      const kibibytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
      return Math.max(...kibibytes.trim().split(/\s+/).map(Number)) * 1024;
    },
    async close() {
      await browser.close();
      site.close();
      rmSync(folder, { recursive: true });
      if (foreign.length > 0) throw new Error(`Requests left the origin: ${foreign.join(', ')}`);
    },
  };
}
