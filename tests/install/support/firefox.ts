import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { proxiedBy } from './firefox-proxy.js';
import { WORKSPACE } from './pack.js';

/** Opens a page in a stock Firefox, which Playwright cannot drive. Rejects if the browser ends. */
export async function openInFirefox(url) {
  const preferences = {
    ...proxiedBy(new URL(url)),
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
