import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { asCriticError, CriticError } from '../core/errors.js';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** `CHROMIUM`, or else the first Chromium on the PATH. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const candidates = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  return process.env.CHROMIUM || candidates.find((path) => existsSync(path));
}

/** A headless Chromium with WebGPU, which runs in software where there is no GPU. */
export async function launchChromium(args: string[] = []): Promise<Browser> {
  const { chromium } = await import('playwright-core').catch((cause: unknown) => {
    const message = 'WebGPU in Node runs in Chromium, which needs playwright-core: npm install playwright-core';
    throw new CriticError('no-backend', message, { cause });
  });
  // Playwright's own download is named by path, since its default headless shell has no WebGPU.
  const executablePath = findChromium() ?? chromium.executablePath();
  if (!existsSync(executablePath)) {
    const cause = process.env.CHROMIUM ? `CHROMIUM names ${executablePath}, which does not exist` : 'No Chromium found';
    throw new CriticError('no-backend', `${cause}. Put one on the PATH, or set CHROMIUM to its program.`);
  }
  return chromium.launch({ executablePath, args: ['--enable-unsafe-webgpu', ...args] }).catch((error: unknown) => {
    throw asCriticError(error, 'no-backend', `Cannot start ${executablePath}`);
  });
}
