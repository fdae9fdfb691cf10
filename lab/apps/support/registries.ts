import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from './commands.js';

/** Unpacks one npm package, without its dependencies or install scripts. */
export async function unpackNpm(spec: string, target: string): Promise<void> {
  await mkdir(target, { recursive: true });
  const tarball = (await run('npm', ['pack', '--silent', '--ignore-scripts', spec], { cwd: target })).trim();
  await run('tar', ['xzf', tarball, '--strip-components=1', '--no-same-owner'], { cwd: target });
  await rm(join(target, tarball));
}

/** Unpacks Debian packages under `target`, leaving the system alone. Debian serves only its current versions. */
export async function unpackDebian(packages: string[], target: string): Promise<void> {
  await run('apt-get', ['download', ...packages], { cwd: target });
  for (const archive of (await readdir(target)).filter((name) => name.endsWith('.deb'))) {
    await run('dpkg', ['-x', archive, '.'], { cwd: target });
    await rm(join(target, archive));
  }
  // Absolute links would lead out of the folder.
  const links = await run('find', [target, '-lname', '/*', '-printf', '%p\\t%l\\n']);
  for (const [, link = '', destination = ''] of links.matchAll(/(.+)\t(.+)/g)) {
    await rm(link);
    await symlink(join(target, destination), link);
  }
}

/** Installs Debian packages on the system, for runtimes and for apps that find their libraries by absolute path. */
export async function installDebian(packages: string[]): Promise<void> {
  await run('apt-get', ['install', '-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300', ...packages], {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** The path of a program that `installPython` or `installConda` put in an app's folder. */
export function installed(folder: string, program: string): string {
  return join(folder, 'env', 'bin', program);
}

/** Installs npm packages with their dependencies, for scripts that run in Node. */
export async function installNpm(specs: string[], folder: string): Promise<void> {
  await run('npm', ['install', '--silent', '--ignore-scripts', '--no-audit', '--prefix', folder, ...specs]);
}

export async function installPython(requirements: string[], folder: string): Promise<void> {
  await run('python3', ['-m', 'venv', '--without-pip', join(folder, 'env')]);
  const python = installed(folder, 'python');
  await run('python3', ['-m', 'pip', '--python', python, 'install', '--quiet', '--no-compile', ...requirements]);
}

export async function installConda(specs: string[], folder: string): Promise<void> {
  await run('micromamba', ['create', '-y', '-q', '-p', join(folder, 'env'), '-c', 'conda-forge', ...specs]);
}
