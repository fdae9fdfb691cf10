import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { findChromium } from '../../src/node/launch-chromium.js';
import { coloursOf } from './trace-colours.js';

const run = promisify(execFile);
const { peerDependencies } = JSON.parse(await readFile('package.json', 'utf8'));
const version = `${peerDependencies['@playwright/test'].replace('>=', '')}.0`;
const project = resolve(`.cache/playwright-${version}`);

/** The built package is copied in, so that it finds the old Playwright there, and all else in the folders above. */
async function makeProject() {
  await mkdir(project, { recursive: true });
  if (!existsSync(join(project, 'node_modules/.package-lock.json'))) {
    await writeFile(join(project, 'package.json'), '{ "private": true }');
    await run('npm', ['install', '--no-audit', '--no-fund', `@playwright/test@${version}`], { cwd: project });
  }
  for (const stale of ['node_modules/viscritic', 'examples', 'trace.zip']) {
    await rm(join(project, stale), { recursive: true, force: true });
  }
  const copy = (from, to) => cp(from, join(project, to), { recursive: true });
  for (const part of ['dist', 'package.json']) await copy(part, `node_modules/viscritic/${part}`);
  for (const part of ['examples/playwright-test', 'examples/library.html']) await copy(part, part);
  await copy('tests/agents/oldest-playwright', 'examples/playwright-test');
}

test(`watchPage, the matcher and traces work with Playwright ${version}, the oldest that the package allows`, async () => {
  await makeProject();
  const command = [
    'node_modules/@playwright/test/cli.js',
    'test',
    '--config=examples/playwright-test',
    '--timeout=0',
    '--reporter=json',
  ];
  const options = { cwd: project, env: { ...process.env, CHROMIUM: findChromium() }, maxBuffer: 1e8 };
  const { stdout } = await run(process.execPath, command, options).catch((failure) => failure);
  const { config, suites, errors } = JSON.parse(stdout);
  const results = suites.map(({ specs }) => specs[0].tests[0].results[0].error?.message ?? specs[0].ok);
  expect([config.version, errors, results]).toEqual([version, [], [true, true]]);

  expect(await coloursOf(join(project, 'trace.zip'))).toMatchObject([
    { action: { type: 'click', target: 'Save' }, colours: ['red', 'blue'] },
  ]);
});
