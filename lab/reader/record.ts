// Takes screenshots of apps in several languages, with the place of each character that the DOM names.
// Usage: record.ts validation|test
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { apps } from '../apps/catalog.js';
import { launchApp } from '../apps/launch.js';
import { launchBrowser } from '../support/browser.js';
import { cachePath } from '../support/paths.js';
import { namedLines } from './named-lines.js';

const LOCALES = ['en-US', 'de-DE', 'fr-FR', 'ru-RU', 'zh-CN', 'zh-TW', 'ja-JP', 'ko-KR'];
const LOCALES_OF: Record<string, string[]> = {
  trac: LOCALES.filter((locale) => locale !== 'zh-TW'),
  ihatemoney: ['en-US', 'de-DE', 'fr-FR', 'ru-RU', 'ja-JP'],
  dokuwiki: ['en-US'],
  roundcube: LOCALES,
  gitea: LOCALES,
  wagtail: LOCALES,
};
const MOST_PAGES = 6;

/** The other apps follow the browser's language. */
async function chooseWagtailLanguage(page: Page, origin: string, locale: string): Promise<void> {
  await page.goto(`${origin}/admin/account/`);
  const menu = page.locator('[name=locale-preferred_language]');
  await menu.selectOption({ 'zh-CN': 'zh-hans', 'zh-TW': 'zh-hant' }[locale] ?? locale.slice(0, 2));
  await Promise.all([page.waitForEvent('load'), menu.evaluate((select: HTMLSelectElement) => select.form!.submit())]);
}

const split = process.argv[2];
const folder = cachePath(`reader/screens/${split}`);
mkdirSync(folder, { recursive: true });
const browser = await launchBrowser();
for (const app of apps.filter((app) => app.split === split && app.name in LOCALES_OF)) {
  const locales = LOCALES_OF[app.name].filter((locale) => !existsSync(`${folder}/${app.name}.${locale}.json`));
  for (const locale of locales) {
    // Apps remember the language of a user's first visit, so each language gets a fresh one.
    const { origin, entries, stop } = await launchApp(app);
    const page = await browser.newPage({ locale, viewport: { width: 1280, height: 800 } });
    try {
      await app.signIn?.(page, origin);
      if (app.name === 'wagtail') await chooseWagtailLanguage(page, origin, locale);
      const screens = [];
      for (const [index, entry] of entries.slice(0, MOST_PAGES).entries()) {
        await page.goto(origin + entry);
        // Some apps keep a connection open.
        await page.waitForLoadState('networkidle', { timeout: 1500 }).catch(() => {});
        const picture = `${app.name}.${locale}.${index}.png`;
        await page.screenshot({ path: `${folder}/${picture}`, animations: 'disabled' });
        screens.push({ picture, locale, lines: JSON.parse(await page.evaluate(namedLines)) as unknown });
      }
      writeFileSync(`${folder}/${app.name}.${locale}.json`, JSON.stringify(screens));
    } finally {
      await page.close();
      await stop();
    }
  }
}
await browser.close();
