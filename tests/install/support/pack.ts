import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** Outside the checkout, whose packages must not be found. It is kept, since installing takes most of the time. */
export const WORKSPACE = join(tmpdir(), 'viscritic-install');
export const TARBALL = join(WORKSPACE, 'viscritic.tgz');

/** Packs the last commit in a clone, so that no uncommitted file can help. */
export function setup() {
  mkdirSync(WORKSPACE, { recursive: true });
  if (process.env.TARBALL) return copyFileSync(process.env.TARBALL, TARBALL);
  const clone = join(WORKSPACE, 'clone');
  rmSync(clone, { recursive: true, force: true });
  execFileSync('git', ['clone', '--quiet', '.', clone]);
  symlinkSync(resolve('node_modules'), join(clone, 'node_modules'));
  const output = execFileSync('npm', ['pack', '--silent'], { cwd: clone, encoding: 'utf8' });
  renameSync(join(clone, output.trim().split('\n').at(-1)!), TARBALL);
}
