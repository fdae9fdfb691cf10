import { launch } from 'puppeteer-core';
import which from 'which';

/** A stock Firefox, driven through WebDriver BiDi. With the site's own server as its proxy, it reaches no other host. */
export function launchFirefox({ hostname, port }: URL, preferences = {}) {
  return launch({
    browser: 'firefox',
    executablePath: which.sync(process.env.FIREFOX || 'firefox'),
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.http': hostname,
      'network.proxy.http_port': Number(port),
      'network.proxy.ssl': hostname,
      'network.proxy.ssl_port': Number(port),
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.dns.disabled': true,
      ...preferences,
    },
  });
}
