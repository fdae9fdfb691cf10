import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Task } from './protocol.js';

export const CACHE = fileURLToPath(new URL('../../.cache/closed-loop/', import.meta.url));
const PAGES = `${CACHE}site/miniwob/html/miniwob/`;

/** MiniWoB++ (Farama Foundation, MIT). Only its pages are used. */
export function installMiniwob(): void {
  if (existsSync(PAGES)) return;
  const install = ['-m', 'pip', 'install', '--quiet', '--no-deps', '--target', `${CACHE}site`, 'miniwob==1.1.0'];
  execFileSync('python3', install, { stdio: 'inherit' });
}

export function urlOf(task: Task): string {
  return pathToFileURL(`${PAGES}${task}.html`).href;
}
