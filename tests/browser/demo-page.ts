import type { Browser, BrowserContextOptions } from 'playwright-core';
import { FAULTS } from '../../src/demo/faults.js';

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 320, height: 568 };

export const PAUSE_AT_ONCE = `addEventListener('DOMContentLoaded', () => document.getElementById('run')?.click())`;

/** Runs in the page. The steps after the first `seen`, once there are `count` of them or one that `fault` broke. */
async function stepsAfter({ seen, count = Infinity, fault }) {
  for (;;) {
    const steps = [...document.querySelectorAll<HTMLElement>('#timeline li[data-outcome]')]
      .map((entry) => {
        const [title, words, broken] = ['.number', 'code', '.fault'].map(
          (part) => entry.querySelector(part).textContent,
        );
        const [number, actor] = title.split('. ');
        return { number, broken, line: `${actor}: ${words}${broken && ` (${broken})`}: ${entry.dataset.outcome}` };
      })
      .filter(({ number }) => Number(number) > seen);
    if (steps.length >= count || steps.some(({ broken }) => broken === fault))
      return steps.map(({ line }) => line).reverse();
    const verdict = document.querySelector<HTMLElement>('#verdict').innerText;
    if (verdict.includes('No verdict')) throw new Error(verdict);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}

/** Takes a page of Playwright or of Puppeteer. Each call gives the steps since the last, the oldest first. */
export function controlsOf(page) {
  let seen = 0;
  async function newSteps(until: { count?: number; fault?: string } = { count: 1 }) {
    const lines: string[] = await page.evaluate(stepsAfter, { seen, ...until });
    seen += lines.length;
    return lines;
  }
  return {
    page,
    newSteps,
    async step() {
      await page.click('#step');
      return newSteps();
    },
    async fire(fault: string) {
      await page.click(`[data-fault=${Object.keys(FAULTS).find((key) => FAULTS[key].name === fault)}]`);
      return newSteps({ fault });
    },
  };
}

type Controls = ReturnType<typeof controlsOf>;

/** The demo, as a visitor operates it. The agent is paused before its first move unless `isTouring`. */
export async function openDemo(
  browser: Browser,
  url: string,
  { isTouring = false, ...options }: BrowserContextOptions & { isTouring?: boolean },
) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  /** Uncaught errors, and requests that leave the site's folder. */
  const trouble: string[] = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  // The site's policy stops a request to another host before it is made, and leaves only this trace.
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && trouble.push(message.text()));
  context.on('request', (request) => {
    const address = request.url();
    if (!/^(data|blob|about):/.test(address) && !address.startsWith(new URL('.', url).href)) trouble.push(address);
  });
  if (!isTouring) await page.addInitScript(PAUSE_AT_ONCE);
  await page.goto(url);

  return {
    ...controlsOf(page),
    page,
    trouble,
    shop: page.frameLocator('#shop'),
    ready: () => page.locator('#backend[data-backend]').waitFor(),
    close: () => context.close(),
  };
}

export type Demo = Awaited<ReturnType<typeof openDemo>>;

/** The agent's steps, each with what it undoes after a near miss and after a wrong row. */
const STEPS = [
  ['click "Add to cart" for Morning Blend', 'click "Save for later" for Morning Blend', 'Dark Espresso'],
  ['click "Add to cart" for Dark Espresso', 'click "Save for later" for Dark Espresso', 'Evening Decaf'],
  ['click the "Tea" tab', 'click the "Coffee" tab'],
  ['click "Add to cart" for Green Tea', 'click "Save for later" for Green Tea', 'Black Tea'],
  ['type "WELCOME10" into "Discount code"', 'clear "Email for receipt"'],
  ['click "Apply"', 'click "Cancel order"'],
  ['click "Checkout"', 'click "Apply"'],
  ['click "Continue shopping"', 'click "Checkout"'],
];

/** Fires every fault at every step that it fits, in one run. Gives what the timeline said, and what it should have. */
export async function breakEveryStep(demo: Controls) {
  const [got, wanted]: string[][] = [[], []];
  for (const [words, undoing, wrongProduct] of STEPS) {
    const isTyping = words.startsWith('type');
    const faults = [
      ['Near miss', 'wrong-target', `Undo: ${undoing}`],
      ...(wrongProduct ? [['Wrong row', 'wrong-target', `Undo: click "Remove" for ${wrongProduct}`]] : []),
      ['Dead click', 'no-op', ...(isTyping ? [`Retry: ${words}`] : [])],
      ...(isTyping
        ? []
        : [
            ['Polite refusal', 'page-error'],
            ['Server error', 'page-error'],
            ['Slow server', 'timeout', 'Agent: wait for the shop'],
          ]),
    ];
    for (const [fault, outcome, remedy] of faults) {
      wanted.push(`${fault === 'Near miss' ? 'Agent' : 'Retry'}: ${words} (${fault}): ${outcome}`);
      got.push(...(await demo.fire(fault)));
      if (remedy) wanted.push(`${remedy}: success`);
      if (remedy) got.push(...(await demo.step()));
      // After a wrong verdict the agent is elsewhere, and the rest would say nothing.
      if (got.at(-1) !== wanted.at(-1)) return { got, wanted };
    }
  }
  return { got, wanted };
}

/** The opening tour, without its pauses. */
export async function stepThroughTour(demo: Controls, language: string) {
  await demo.page.waitForSelector('#backend[data-backend]');
  await (demo.page.select ?? demo.page.selectOption).call(demo.page, '#language', language);
  const steps: string[] = [];
  do steps.push(...(await demo.step()));
  while (!(await demo.page.$('#timeline .ending')));
  return steps;
}
