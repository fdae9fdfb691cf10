import type { Browser } from 'playwright-core';
import { launchChromium as launch } from '../../src/node/launch-chromium.js';

/** Chromium would start two pages for each window's address bar, which cost more than most tests' own page. */
export const ADDRESS_BAR = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup';
/** Chromium heeds only the last list of features, so this repeats the one that Playwright gives. */
const PLAYWRIGHTS = [
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  'LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
];

/** The browser that `--backend webgpu` uses, which also shares its tab without a prompt. Close it in `afterAll`. */
export function launchChromium(args: string[] = []): Promise<Browser> {
  return launch(['--auto-accept-this-tab-capture', `--disable-features=${ADDRESS_BAR},${PLAYWRIGHTS}`, ...args]);
}
