import type { App } from '../app.js';
import { account } from './content.js';

/** Signs in through the form at `path`. Does nothing if the app shows none, as when already signed in. */
export function signInAt(path: string, nameField: string): NonNullable<App['signIn']> {
  return async (page, origin) => {
    await page.goto(origin + path);
    const password = page.locator('input[type=password]').first();
    if ((await password.count()) === 0) return;
    await page.locator(`input[name="${nameField}"]`).first().fill(account.name);
    await password.fill(account.password);
    await Promise.all([page.waitForEvent('load'), password.press('Enter')]);
  };
}
