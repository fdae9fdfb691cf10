import type { Browser } from 'playwright-core';
import { launchChromium as launch } from '../../src/node/launch-chromium.js';

/** The browser that `--backend webgpu` uses, which also shares its tab without a prompt. Close it in `afterAll`. */
export function launchChromium(args: string[] = []): Promise<Browser> {
  return launch(['--auto-accept-this-tab-capture', ...args]);
}
