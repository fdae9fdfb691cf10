import axe from 'axe-core';
import type { Browser, Frame, Locator } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { breakEveryStep, DESKTOP, openDemo, PHONE, type Demo } from './demo-page.js';
import { serveBuilt } from './site.js';

let site: Awaited<ReturnType<typeof serveBuilt>>;
let browser: Browser;
const SOON = { timeout: 60_000, interval: 50 };

beforeAll(async () => void ([site, browser] = await Promise.all([serveBuilt('index.html'), launchChromium()])));
afterAll(() => Promise.all([browser?.close(), site?.close()]));

/** The tests of a group go on in one tab, since each load of the model takes seconds. */
function useDemo(options: Parameters<typeof openDemo>[2]): Demo {
  const demo = {} as Demo;
  beforeAll(async () => void Object.assign(demo, await openDemo(browser, site.url, options)));
  afterEach(() => expect(demo.trouble).toEqual([]));
  afterAll(() => demo.close());
  return demo;
}

const textOf = (locator: Locator) => locator.innerText().then((text) => text.replace(/\s+/g, ' '));
const cartOf = ({ shop }: Demo) => shop.locator('.lines :is(.count, .name)').allTextContents();
const isInView = (locator: Locator) =>
  locator.evaluate((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  });

test.concurrent.for([DESKTOP, PHONE])(
  'at $width px, every fault is named at every step that it fits, and the agent recovers',
  { timeout: 600_000 },
  async (viewport, { expect, onTestFinished }) => {
    const demo = await openDemo(browser, site.url, { viewport });
    onTestFinished(() => demo.close());
    const { got, wanted } = await breakEveryStep(demo);
    expect(got).toEqual(wanted);
    expect(got.filter((line) => line.includes('('))).toHaveLength(40);
    expect(await demo.page.locator('#actor').textContent()).toBe('Done');
    expect(demo.trouble).toEqual([]);
  },
);

describe('on a desktop', () => {
  const demo = useDemo({ viewport: DESKTOP, isTouring: true });
  const part = (selector: string) => demo.page.locator(selector);

  test('the tour begins by itself, and soon shows a miss that pixelmatch takes for a success', async () => {
    expect(await demo.newSteps({ fault: 'Wrong row' })).toEqual([
      'Agent: click "Add to cart" for Morning Blend: success',
      'Agent: click "Add to cart" for Dark Espresso (Wrong row): wrong-target',
    ]);
    await part('#run').dispatchEvent('click');
    expect(await part('.reason q').allTextContents()).toEqual(
      expect.arrayContaining(['Evening Decaf', 'Dark Espresso']),
    );
    expect(await textOf(part('.critic .answer'))).toBe('Wrong target correct');
    expect(await textOf(part('.rival .answer'))).toBe('It worked mistaken');
    expect(await demo.page.getByRole('switch', { checked: true }).count()).toBe(0);
  });

  test('the map clears by itself', async () => {
    await demo.shop.locator('viscritic-overlay').waitFor({ state: 'detached' });
    expect(await demo.shop.locator('viscritic-overlay').count()).toBe(0);
  });

  test('the agent undoes its miss and retries, and a quick second click is not lost', async () => {
    await part('#step').dblclick();
    expect(await demo.newSteps({ count: 2 })).toEqual([
      'Undo: click "Remove" for Evening Decaf: success',
      'Retry: click "Add to cart" for Dark Espresso: success',
    ]);
    expect(await cartOf(demo)).toEqual(['1 ×', 'Morning Blend', '1 ×', 'Dark Espresso']);
    expect(await demo.shop.locator('viscritic-overlay .heat').count()).toBeGreaterThan(0);
  });

  test('an earlier step opens with its own pictures and verdict, and is marked', async () => {
    const pictureOf = async (view: string) => {
      await part('#replay').getByText(view).click();
      const picture = await part('#replay canvas:not(.heat)').evaluate((canvas: HTMLCanvasElement) =>
        canvas.toDataURL(),
      );
      return { picture, hasMap: (await part('#replay .heat').count()) > 0 };
    };
    await part('#timeline button').nth(3).click();
    const first = await pictureOf('After');
    await part('#timeline button').nth(2).click();
    const [before, after, map] = [await pictureOf('Before'), await pictureOf('After'), await pictureOf('Map')];
    expect(new Set([first.picture, before.picture, after.picture, map.picture]).size).toBe(3);
    expect([before.hasMap, after.hasMap, map.hasMap]).toEqual([false, false, true]);
    expect(await textOf(part('#timeline [aria-pressed=true] .summary'))).toBe('2. Agent Wrong target Wrong row');
    expect(await textOf(part('.critic .outcome'))).toBe('Wrong target');
  });

  test.each(['light', 'dark'] as const)('axe-core finds no serious fault in %s', async (colorScheme) => {
    await demo.page.emulateMedia({ colorScheme });
    const faultsIn = async (frame: Frame) => {
      await frame.evaluate(axe.source);
      const { violations } = await frame.evaluate(() =>
        window.axe.run({ iframes: false, resultTypes: ['violations'] }),
      );
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    };
    expect(await faultsIn(demo.page.mainFrame())).toEqual([]);
    // The first round has a step open over the shop, and the second has the shop.
    if (colorScheme === 'light') await demo.page.getByRole('button', { name: 'Live shop' }).click();
    else expect(await faultsIn(demo.page.frame({ url: /shop/ }))).toEqual([]);
  });

  test('the agent says that it gave up when a step keeps failing', async () => {
    for (let tries = 0; tries < 3; tries++) await demo.fire('Dead click');
    expect(await textOf(part('.doing'))).toBe('Gave up The agent could not click the "Tea" tab: it failed 3 times.');
    expect(await textOf(part('#timeline li').first())).toMatch(/^Gave up/);
  });

  test("a visitor's click is judged against the words that they typed", async () => {
    await part('#intention').fill('add the decaf to the cart');
    await demo.shop.locator('#add-blend').click();
    expect(await demo.newSteps()).toEqual(['You: add the decaf to the cart: wrong-target']);
    await demo.shop.locator('#add-decaf').click();
    expect(await demo.newSteps()).toEqual(['You: add the decaf to the cart: success']);
    expect(await part('#intention').inputValue()).toBe('');
  });

  test('the switch that was pressed last is armed, says so, fires once and is off', async () => {
    const armed = () => demo.page.getByRole('switch', { checked: true }).allInnerTexts();
    await demo.page.getByRole('switch', { name: 'Dead click' }).click();
    await demo.page.getByRole('switch', { name: 'Polite refusal' }).click();
    expect(await armed()).toEqual(['Polite refusal']);
    expect(await textOf(part('#fault-status'))).toMatch(/^Armed: Polite refusal, for your next move/);
    await demo.shop.locator('#add-decaf').dblclick();
    expect(await demo.newSteps({ count: 2 })).toEqual([
      'You: click "Add to cart" for Evening Decaf (Polite refusal): page-error',
      'You: click "Add to cart" for Evening Decaf: success',
    ]);
    expect(await armed()).toEqual([]);
    expect(await textOf(part('#fault-status'))).toMatch(/^Fired once: Polite refusal/);
    expect(await cartOf(demo)).toEqual(['2 ×', 'Morning Blend', '1 ×', 'Dark Espresso', '2 ×', 'Evening Decaf']);
  });

  test('the shop works by keyboard, and typing is judged too', async () => {
    await demo.shop.locator('#code').pressSequentially('welcome10');
    await demo.page.keyboard.press('Enter');
    expect(await demo.newSteps({ count: 2 })).toEqual([
      'You: type "welcome10" into "Discount code": success',
      'You: click "Apply": success',
    ]);
    await demo.shop.locator('#checkout').press('Enter');
    expect(await demo.newSteps()).toEqual(['You: click "Checkout": success']);
    expect(await demo.shop.locator(':focus').textContent()).toBe('Continue shopping');
  });

  test('a model that does not load is explained, and the one that works stays selected', async () => {
    await demo.page.getByRole('button', { name: /^SigLIP/ }).click();
    expect(await textOf(part('#model-trouble:not(:empty)'))).toMatch(/^SigLIP did not load: .*404.*pull siglip/);
    expect(await part('#models [aria-pressed=true]').getAttribute('value')).toBe('small');
    expect(await demo.step()).toEqual(['Agent: click "Add to cart" for Morning Blend: success']);
  });

  test("of a visitor's own screenshots, the latest are judged, and a broken one is explained", async () => {
    const buffer = await part('#shop').screenshot();
    const choose = (name: string, buffer: Buffer) =>
      part(`[name=${name}]`).setInputFiles({ name: `${name}.png`, mimeType: 'image/png', buffer });
    const output = part('#own output');
    await choose('before', buffer);
    await choose('after', buffer);
    await demo.page.getByLabel('The action').fill('click the Checkout button');
    await demo.page.getByLabel('The action').press('Enter');
    await expect.poll(() => textOf(output), SOON).toMatch(/^No-op\..*pixelmatch: No effect/);

    // In one task, so that the verdict on the first pair is surely still on its way.
    await part('#own').evaluate(async (form: HTMLFormElement) => {
      const field = form.querySelector<HTMLInputElement>('[name=after]');
      const transfer = new DataTransfer();
      transfer.items.add(new File([field.files[0].slice(0, 500)], 'cut.png'));
      form.requestSubmit();
      field.files = transfer.files;
      field.dispatchEvent(new Event('change'));
    });
    expect(await textOf(output.filter({ hasNotText: 'Judging' }))).toMatch(/^The after picture .*cut/);
    await choose('after', buffer);
    expect([await output.textContent(), await output.getAttribute('data-outcome')]).toEqual(['', null]);
  });

  test('the small model accepts the miss that only SigLIP sees', async () => {
    await part('#example').click();
    await expect.poll(() => textOf(part('#own output')), SOON).toMatch(/^Success\..*not clear whether .*red mug/);
  });

  test('the timing gives both times, and leaves the focus on its button', async () => {
    await part('#race button').press('Enter');
    const times = await textOf(part('#race output').filter({ hasText: /^(?!Timing)./ }));
    expect(times).toMatch(/^VisCritic on .+: [1-9][\d.]+ ms a step\. pixelmatch: [1-9][\d.]+ ms\.$/);
    expect(await part(':focus').textContent()).toBe('Start');
  });
});

describe('on the smallest phone', () => {
  const demo = useDemo({ viewport: PHONE, hasTouch: true, isMobile: true });
  const part = (selector: string) => demo.page.locator(selector);

  /** Controls that are too small for a thumb, and words that do not fit their box. */
  const flawsIn = (frame: Frame) =>
    frame.evaluate(() => {
      const shown = [...document.querySelectorAll<HTMLElement>('html, body *')].filter(
        (element) =>
          element.checkVisibility({ opacityProperty: true }) && getComputedStyle(element).clipPath === 'none',
      );
      const isSmall = (element: HTMLElement) => Math.min(element.offsetWidth, element.offsetHeight) < 44;
      const isCut = (element: HTMLElement) =>
        element.scrollWidth > element.clientWidth + 1 ||
        (element.matches('button, article, .toast') && element.scrollHeight > element.clientHeight + 1);
      return [
        ...shown.filter(
          (element) => element.matches('a, button, input, select, label:has(.unseen)') && isSmall(element),
        ),
        ...shown.filter(
          (element) =>
            element.clientWidth > 0 && !element.matches('#timeline, .history, main, .frame') && isCut(element),
        ),
      ].map((element) => element.outerHTML.slice(0, 120));
    });

  test('the download is in view, and a failed one can be tried again', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await demo.page.context().route('**/judge*.onnx*', (route) => held.then(() => route.abort()));
    await demo.page.goto(`${site.url}?model=siglip`);
    await demo.page.getByText(/The small model: .* of \d\d\.\d MB/).waitFor();
    expect(await isInView(part('#loading progress'))).toBe(true);
    release();
    await part('#model-trouble').getByText('The small model did not load').waitFor();
    expect(await part('#models [aria-pressed=true]').count()).toBe(0);
    await demo.page.context().unrouteAll();
    await demo.page.getByRole('button', { name: /^Small/ }).tap();
    await demo.ready();
  });

  test("in a shop that runs from right to left, the agent's English words are judged, and the verdict is in view", async () => {
    await part('#language').selectOption('ar');
    expect(await demo.shop.locator('html').getAttribute('dir')).toBe('rtl');
    expect([...(await demo.step()), ...(await demo.fire('Near miss'))]).toEqual([
      'Agent: click "Add to cart" for Morning Blend: success',
      'Agent: click "Add to cart" for Dark Espresso (Near miss): wrong-target',
    ]);
    expect(await part('.reason q').allTextContents()).toContain('احفظ لوقت لاحق');
    for (const y of [0, 200, 400, 600]) {
      await demo.page.evaluate((y) => scrollTo(0, y), y);
      expect(await isInView(part('#verdict'))).toBe(true);
    }
  });

  test('targets are 44 px and no text is cut, in any language of the shop', async () => {
    const languages = await part('#language option').evaluateAll((options) =>
      options.map(({ lang }: HTMLElement) => lang),
    );
    expect(languages.length).toBeGreaterThan(5);
    for (const language of languages) {
      await part('#language').selectOption(language);
      await demo.shop.locator(`html[lang=${language}]`).waitFor();
      expect(await flawsIn(demo.page.frame({ url: /shop/ })), language).toEqual([]);
    }
    await part('#timeline button').first().tap();
    expect(await flawsIn(demo.page.mainFrame())).toEqual([]);
    expect(await isInView(part('#replay .bar'))).toBe(true);
  });
});
