// Runs every shared case watched and unwatched. Pages that are awkward on purpose are in tests/agents/harmless.test.ts.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { noteConduct } from '../agents/conduct.js';
import { sideBySide, useStage } from '../agents/stage.js';

const FOLDER = '../shared/cases';
const names = existsSync(FOLDER) ? readdirSync(FOLDER).filter((name) => name.endsWith('.html')) : [];
/** By then every case's late effect has come, and its brief one has gone. */
const AFTERWARDS_MS = 7000;
const stage = useStage();

/** The endpoints that the cases call. */
async function answer(route) {
  const { pathname, searchParams } = new URL(route.request().url());
  const [, name] = pathname.split('/');
  await sleep(Number(searchParams.get('ms')));
  if (name === 'hang') return;
  if (name === 'drop') return route.abort();
  if (name === 'page') return route.fulfill({ path: `${FOLDER}/${searchParams.get('name')}` });
  if (name === 'json') return route.fulfill({ contentType: 'application/json', body: searchParams.get('body') });
  const headers = name === 'file' ? { 'content-disposition': 'attachment' } : { 'content-type': 'text/html' };
  return route.fulfill({ status: name === 'fail' ? 500 : 200, headers, body: name });
}

async function perform(page, { type, x, y, text }) {
  await page.mouse.move(x, y);
  if (type === 'scroll') return page.mouse.wheel(0, 400);
  if (type === 'drag') return page.dragAndDrop('#at', '#to', { steps: 8 });
  await page.mouse.click(x, y);
  if (type === 'type') await page.keyboard.type(text);
}

async function conductOf(open, name, isWatched) {
  const { action, file } = JSON.parse(readFileSync(`${FOLDER}/${name}`, 'utf8').match(/id="case">([^<]*)</)![1]);
  const page = await open('', { viewport: { width: 1280, height: 720 } });
  await page.context().route('**', answer);
  page.on(
    'filechooser',
    (chooser) => file && chooser.setFiles({ name: file, mimeType: 'application/pdf', buffer: Buffer.from('%PDF') }),
  );
  const conduct = noteConduct(page);
  await page.goto(new URL(`/page?name=${name}`, page.url()).href);
  const box = (await page.locator('#at').boundingBox())!;
  const aimed = { ...action, x: box.x + Math.min(box.width / 2, 100), y: box.y + box.height / 2 };
  const act = () => perform(page, aimed);
  await (isWatched ? watchPage(stage.critic, page, { observeMs: 0 }).step(aimed, act) : act());
  await sleep(AFTERWARDS_MS);
  // An advert shows another text at each moment, and a poll has been sent more often on the page that lived longer.
  await page.evaluate(() => document.querySelector('#ad')?.remove());
  const { requests, text, errors } = await conduct();
  return {
    requests: requests.filter((one, i) => !one.startsWith('GET') || one !== requests[i - 1]),
    text,
    errors: [...new Set(errors)],
  };
}

sideBySide(stage)
  .skipIf(names.length === 0)
  .for(names)('%s does the same watched and unwatched', async (name, { open }) => {
  const [plain, watched] = await Promise.all([false, true].map((isWatched) => conductOf(open, name, isWatched)));
  expect(watched).toEqual(plain);
});
