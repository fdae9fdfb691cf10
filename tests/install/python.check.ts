import { readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { WORKSPACE } from './support/pack.js';
import { environment } from './support/python.js';
import { run } from './support/run.js';
import { expectVerdict } from './support/verdict.js';

const SCORE = `import json, sys, viscritic
with viscritic.Critic() as critic: print(json.dumps(critic.score(*sys.argv[1:], "CLICK(66, 42)").to_json()))`;
const PICTURES = ['before', 'after'].map((side) => resolve(`tests/model/steps/1-${side}.webp`));
const clear = (name) => rmSync(join(WORKSPACE, name), { recursive: true, force: true });

test('python: a git URL', async () => {
  clear('python-git');
  const python = await environment('python-git', `git+${pathToFileURL('.')}#subdirectory=python`);
  expectVerdict(JSON.parse(await run(WORKSPACE, 'env', '-i', python, '-c', SCORE, ...PICTURES)));
});

test('python: a wheel from a source archive, with the real browser-use and its types', async () => {
  const python = await environment(
    'browser-use',
    'browser-use>=0.13,<1',
    'build',
    '-r',
    resolve('python/tests/requirements.txt'),
  );
  clear('wheels');
  await run(WORKSPACE, python, '-m', 'build', '--outdir', 'wheels', resolve('python'));
  const wheel = readdirSync(join(WORKSPACE, 'wheels')).find((name) => name.endsWith('.whl'));
  await run(WORKSPACE, python, '-m', 'pip', 'install', '--no-deps', '--force-reinstall', `wheels/${wheel}`);
  await run('python', python, '-m', 'mypy', '--cache-dir', join(WORKSPACE, 'mypy'));
  await run('python', python, '-m', 'pytest', '-q', 'tests/check_browser_use.py');
});
