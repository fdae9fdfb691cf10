import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, vi } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { decodePicture } from '../../src/node/pictures.js';
import { BRISK, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);
const root = mkdtempSync(join(tmpdir(), 'viscritic-record-'));
afterAll(() => rmSync(root, { recursive: true }));

const RENEW = '<button onclick="out.textContent = `Renewed until May`">Renew</button><p id="out"></p>';
const watching = (page, options) => watchPage(stage.critic, page, { ...BRISK, ...options });
const renew = (page, options) => watching(page, options).step(page.getByRole('button'), () => page.click('button'));
const fileIn = (folder) => readFileSync(join(folder, 'steps.jsonl'), 'utf8');
const stepsIn = (folder) =>
  fileIn(folder)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test("two tabs add to an earlier process's file, as one episode", async ({ open }) => {
  const record = mkdtempSync(join(root, 'tabs-'));
  writeFileSync(join(record, 'steps.jsonl'), '{"id":"old"}');
  const pages = await Promise.all([open(RENEW, { deviceScaleFactor: 2 }), open(RENEW)]);
  const results = await Promise.all(pages.map((page, tab) => renew(page, { record, task: `Renew loan ${tab}` })));
  const [old, ...steps] = stepsIn(record);
  expect([old, steps.length, steps[0].episode]).toEqual([{ id: 'old' }, 2, steps[1].episode]);
  expect(steps[0].id).not.toBe(steps[1].id);
  for (const [tab, { verdict, action, before, after }] of results.entries()) {
    const step = steps.find(({ task }) => task === `Renew loan ${tab}`);
    expect(step.verdict).toEqual(JSON.parse(JSON.stringify(verdict)));
    expect(step.action.x).toBeCloseTo((action.x! * before.width) / 800);
    const { data } = await decodePicture(join(record, step.after));
    expect(Buffer.compare(data as Uint8Array, after.picture.data as Uint8Array)).toBe(0);
  }
});

test('a password is in no line, even one written before it was typed', async ({ open }) => {
  const record = join(root, 'new', 'folder');
  const page = await open(`<input type="password" aria-label="Key">${RENEW}`);
  const options = { record, task: 'Sign in with tr0ub4dor&3' };
  await renew(page, options);
  const action = { type: 'type', text: 'tr0ub4dor&3', locator: page.locator('input') } as const;
  await watching(page, options).step(action, () => page.fill('input', action.text));
  expect(fileIn(record)).not.toContain('tr0ub');
  expect(stepsIn(record).map(({ task }) => task)).toEqual(['Sign in with ***', 'Sign in with •••']);
});

test('a folder that cannot be written is refused before the action', async ({ open }) => {
  writeFileSync(join(root, 'file'), '');
  const [page, perform] = [await open(RENEW), vi.fn()];
  for (const record of [join(root, 'file'), '', 7]) {
    const step = watching(page, { record }).step('click Renew', perform);
    await expect(step).rejects.toMatchObject({ code: 'bad-input', message: expect.stringMatching(/record/) });
  }
  expect(perform).not.toHaveBeenCalled();
});

test('a write that fails after the action loses neither its value nor its verdict', async ({ open }) => {
  const [page, record] = [await open(RENEW), join(root, 'doomed')];
  const { value, verdict } = await watching(page, { record }).step('click Renew', async () => {
    await page.click('button');
    rmSync(record, { recursive: true });
    return 7;
  });
  expect([value, verdict.ok, verdict.evidence.at(-1)?.source]).toEqual([7, true, 'record']);
});
