import { existsSync } from 'node:fs';
import { mkdir, readFile, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parseLines, runCli } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';

const LAYOUTS = resolve('../shared/layouts');
const folder = scratchFolder();

test.skipIf(!existsSync('/dev/full'))('a full disk is named with the folder', async () => {
  await mkdir(join(folder, 'full'));
  await symlink('/dev/full', join(folder, 'full/steps.jsonl.part'));
  const { code, stderr } = await runCli(['import', resolve('tests/model/steps'), '--out', 'full'], folder);
  expect([code, stderr]).toEqual([2, expect.stringContaining('Cannot write to full: the disk is full.')]);
});

test.skipIf(!existsSync(LAYOUTS))("other tools' layouts give the actions that were taken", async () => {
  await runCli(['import', LAYOUTS, '--out', 'steps', '--pixel-ratio', '2'], folder);
  const steps = parseLines(await readFile(join(folder, 'steps/steps.jsonl'), 'utf8'));
  const typed = { type: 'type', text: 'Lisbon' };
  expect(Object.fromEntries(steps.map(({ id, action }) => [id.replace('layouts/', ''), action]))).toEqual({
    'browser-use-ratio-two/0': { type: 'click', x: 101, y: 653.875, target: 'Price alerts' },
    'online-mind2web-2/0': { type: 'click', x: 50, y: 330, target: 'Price alerts' },
    'osworld-nested-action/2': { type: 'click', x: 51, y: 323 },
    'osworld-shared-step-number/2': { type: 'click', x: 51, y: 323 },
    'osworld-shared-step-number/2.2': typed,
    'osworld-triple-quotes/2': typed,
    'osworld-triple-quotes/3': { type: 'key', key: 'ctrl+s' },
    'osworld-triple-quotes/4': { type: 'look' },
    'osworld-triple-quotes/5': { type: 'click', x: 50, y: 300 },
    'webvoyager-failed-action/2': { type: 'click' },
  });
});
