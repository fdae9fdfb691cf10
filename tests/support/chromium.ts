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

/** Halves the time that software takes to compile shaders. One that leant on these guards would give wrong numbers. */
export const UNGUARDED_SHADERS = '--enable-dawn-features=disable_robustness,disable_workgroup_init';

/** The browser that `--backend webgpu` uses, which also shares its tab without a prompt. Close it in `afterAll`. */
export function launchChromium(args: string[] = []): Promise<Browser> {
  const features = `--disable-features=${ADDRESS_BAR},${PLAYWRIGHTS}`;
  return launch(['--auto-accept-this-tab-capture', features, UNGUARDED_SHADERS, ...args]);
}
