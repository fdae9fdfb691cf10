import { launch } from 'puppeteer-core';
import which from 'which';
import { proxiedBy } from './firefox-proxy.js';

/** A stock Firefox, driven through WebDriver BiDi. */
export function launchFirefox(site: URL, preferences = {}) {
  return launch({
    browser: 'firefox',
    executablePath: which.sync(process.env.FIREFOX || 'firefox'),
    extraPrefsFirefox: {
      ...proxiedBy(site),
      ...preferences,
    },
  });
}
