import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TARBALL, WORKSPACE } from './pack.js';
import { run } from './run.js';

const TOOLS = JSON.parse(readFileSync('tests/install/tools.json', 'utf8'));

/** A user's project with these dependencies and the files of app/. */
export async function project(name, dependencies) {
  const folder = join(WORKSPACE, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, private: true, type: 'module', dependencies }));
  await run(folder, 'npm', 'install', '--no-audit', '--no-fund');
  cpSync('tests/install/app', folder, { recursive: true });
  for (const side of ['before', 'after'])
    copyFileSync(`tests/model/steps/1-${side}.webp`, join(folder, `${side}.webp`));
  return folder;
}

/** npm takes a tarball of the same name for the same package, so the name holds a digest. */
export function tarball() {
  const digest = createHash('sha256').update(readFileSync(TARBALL)).digest('hex').slice(0, 12);
  const path = join(WORKSPACE, `viscritic-${digest}.tgz`);
  copyFileSync(TARBALL, path);
  return `file:${path}`;
}

export const bareProject = () => project('bare', { viscritic: tarball() });
export const projectWithTools = () => project('tools', { ...TOOLS, viscritic: tarball() });

export function freshProject(name, dependencies) {
  rmSync(join(WORKSPACE, name), { recursive: true, force: true });
  return project(name, dependencies);
}

export const tool = (folder, name) => join(folder, 'node_modules/.bin', name);
