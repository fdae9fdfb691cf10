import type { Browser, BrowserContextOptions } from 'playwright-core';

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 320, height: 568 };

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
  if (!isTouring) {
    await page.addInitScript(() => addEventListener('DOMContentLoaded', () => document.getElementById('run')?.click()));
  }
  await page.goto(url);

  let seen = 0;
  /** The steps since the last call, the oldest first, once there are `count` of them or one that `fault` broke. */
  async function newSteps(until: { count?: number; fault?: string } = { count: 1 }) {
    const found = await page.waitForFunction(
      ({ seen, count = Infinity, fault }) => {
        const steps = [...document.querySelectorAll<HTMLElement>('#timeline li[data-outcome]')]
          .map((entry) => {
            const [number, words, broken] = ['.number', 'code', '.fault'].map(
              (part) => entry.querySelector(part)!.textContent,
            );
            const line = `${number.replace(/^\d+\. /, '')}: ${words}${broken && ` (${broken})`}: ${entry.dataset.outcome}`;
            return { number: parseInt(number), broken, line };
          })
          .filter(({ number }) => number > seen)
          .reverse();
        return (steps.length >= count || steps.some(({ broken }) => broken === fault)) && steps.map(({ line }) => line);
      },
      { seen, ...until },
      { polling: 50 },
    );
    const lines = (await found.jsonValue()) as string[];
    seen += lines.length;
    return lines;
  }

  const faultSwitch = (name: string) => page.getByRole('switch', { name });
  return {
    page,
    trouble,
    shop: page.frameLocator('#shop'),
    faultSwitch,
    newSteps,
    ready: () => page.locator('#backend[data-backend]').waitFor(),
    close: () => context.close(),
    async step() {
      await page.locator('#step').click();
      return newSteps();
    },
    async fire(fault: string) {
      await faultSwitch(fault).click();
      return newSteps({ fault });
    },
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
export async function breakEveryStep(demo: Demo) {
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
export async function stepThroughTour(demo: Demo, language: string) {
  await demo.page.locator('#language').selectOption(language);
  const steps: string[] = [];
  do steps.push(...(await demo.step()));
  while ((await demo.page.locator('#timeline .ending').count()) === 0);
  return steps;
}
