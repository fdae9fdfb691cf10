import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { WORKSPACE } from './pack.js';

/** Opens a page in a stock Firefox, which Playwright cannot drive. Rejects if the browser ends. */
export async function openInFirefox(url) {
  const { hostname, port } = new URL(url);
  // With the page's own server as its proxy, the browser reaches no other host.
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': hostname,
    'network.proxy.http_port': Number(port),
    'network.proxy.ssl': hostname,
    'network.proxy.ssl_port': Number(port),
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'browser.preonboarding.enabled': false,
  };
  const profile = mkdtempSync(join(WORKSPACE, 'firefox-'));
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));

  const args = ['--headless', '--no-remote', '--profile', profile, url];
  const firefox = spawn(process.env.FIREFOX || 'firefox', args, { stdio: 'ignore' });
  const ended = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await ended.catch(() => {});
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  throw new Error(`Firefox ended with ${await ended}.`);
}
