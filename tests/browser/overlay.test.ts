import { beforeEach, expect, test } from 'vitest';
import { useTab } from './harness.js';

const tab = useTab();

beforeEach(() => tab.page.setViewportSize({ width: 800, height: 600 }));

/** The heat and the ring are centred on the element, and the heat has its size plus a margin. */
async function expectOverlayOn(selector: string) {
  const { misses, widths } = await tab.page.evaluate(async (selector) => {
    await kit.nextPaint();
    const { x, y } = kit.centreOf(kit.$(selector));
    const centres = ['.heat', '.point'].map((mark) => kit.centreOf(kit.mark(mark)));
    return {
      misses: centres.map((centre) => Math.hypot(centre.x - x, centre.y - y)),
      widths: kit.mark('.heat').getBoundingClientRect().width / kit.$(selector).getBoundingClientRect().width,
    };
  }, selector);
  expect(Math.max(...misses)).toBeLessThan(2.5);
  expect(widths).toBeCloseTo(1.03, 1);
}

const highlight = (selector: string) => tab.page.evaluate((selector) => void kit.highlight(selector), selector);

test('it follows its element through a scroll, a resize, a CSS zoom and a pinch', async () => {
  await highlight('#add');
  await expectOverlayOn('#add');
  await tab.page.evaluate(() => scrollTo(0, 90));
  await expectOverlayOn('#add');
  await tab.page.setViewportSize({ width: 1100, height: 500 });
  await expectOverlayOn('#add');
  await tab.page.evaluate(() => (document.documentElement.style.zoom = '1.5'));
  await expectOverlayOn('#add');
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send('Emulation.setPageScaleFactor', { pageScaleFactor: 2 });
  await expectOverlayOn('#add');
});

test('it stays with a fixed element while the page scrolls', async () => {
  await highlight('#fixed');
  await tab.page.evaluate(() => scrollTo(0, 300));
  await expectOverlayOn('#fixed');
});

test('it follows an inner scroller, and hides when its element scrolls out', async () => {
  await highlight('#inner');
  await tab.page.evaluate(() => kit.$('#scroller').scrollTo(0, 40));
  await expectOverlayOn('#inner');
  expect(await tab.page.locator('.heat').isVisible()).toBe(true);
  await tab.page.evaluate(() => (kit.$('#scroller').scrollTo(0, 200), kit.nextPaint()));
  expect(await tab.page.locator('.heat').isVisible()).toBe(false);
});

test.each([
  ['spins', { rotate: ['0deg', '360deg'] }, Infinity],
  ['pulses', { transform: ['scale(1)', 'scale(3)'] }, Infinity],
  ['is turned by a script', { transform: ['rotate(5deg)', 'rotate(45deg)'] }, 1],
])('it keeps its size over something that %s', async (_, keyframes, iterations) => {
  await tab.page.evaluate(
    ({ keyframes, iterations }) => {
      const spinner = kit.$('#far').appendChild(document.createElement('div'));
      spinner.style.cssText = 'width: 40px; height: 40px; margin: auto';
      kit.$('#far').scrollIntoView();
      const animation = spinner.animate(keyframes, { duration: 1000, iterations });
      animation.pause();
      kit.highlight('#far');
      animation.currentTime = 625;
    },
    { keyframes, iterations },
  );
  await expectOverlayOn('#far');
});

test('a point on the backdrop of a modal dialog keeps its ring and its verdict', async () => {
  await tab.page.evaluate(() => document.body.appendChild(document.createElement('dialog')).showModal());
  await highlight('#add');
  await expectOverlayOn('#add');
  expect(await Promise.all(['.point', '.verdict'].map((mark) => tab.page.locator(mark).isVisible()))).toEqual([
    true,
    true,
  ]);
});

test('it takes no clicks, and leaves nothing behind', async () => {
  const overlay = await tab.page.evaluateHandle(() => kit.highlight('#add'));
  const { x, y } = await tab.page.evaluate(() => kit.centreOf(kit.mark('.point')));
  await tab.page.mouse.click(x, y);
  expect(await tab.page.locator('#list li').allTextContents()).toEqual(['Bread', 'Milk']);
  await overlay.evaluate((shown) => shown.hide());
  expect(await tab.page.locator('viscritic-overlay').count()).toBe(0);
});

test("the page's styles do not reach it", async () => {
  const look = () =>
    tab.page.evaluate(() =>
      ['.heat', '.point', '.verdict'].map((selector) => {
        const mark = kit.mark(selector);
        const { color, font, letterSpacing, pointerEvents } = getComputedStyle(mark);
        const isVisible = mark.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        return { color, font, letterSpacing, pointerEvents, isVisible, width: mark.offsetWidth };
      }),
    );
  await highlight('#add');
  const plain = await look();
  await tab.page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`
      * { color: lime !important; font: 30px serif !important; letter-spacing: 5px !important; pointer-events: all !important }
      html { transform: translate(30px, 50px) }
      html > :not(body), canvas, [popover] { display: none !important; opacity: 0 !important }`);
    document.adoptedStyleSheets = [sheet];
  });
  expect(await look()).toEqual(plain);
  await expectOverlayOn('#add');
});
