import { setTimeout as sleep } from 'node:timers/promises';
import { watchPage } from '../../agents/playwright.js';
import type { Critic, Frame } from '../../core/types.js';
import { launchChromium } from '../../node/launch-chromium.js';
import { mean, timed } from './race.js';

/** Mean milliseconds. */
export interface LiveCost {
  addedOnNewDocument: number;
  addedOnKnownDocument: number;
  screenshot: number;
}

const THINKING_MS = 1500;
const DOCUMENTS_IN_ROUND = 3;
const ORIGIN = 'http://library.invalid';

function pageOf(shelf: number): string {
  const rows = Array.from(
    { length: 200 },
    (_, loan) => `<tr><td>Loan ${shelf}-${loan}<td>Due in ${loan % 21} days<td><a href="#">Renew</a>`,
  );
  return `<!doctype html><body style="font:15px sans-serif"><button onclick="holds.textContent++">Reserve</button>
    <p>Holds: <b id="holds">${10 * shelf}</b></p><table>${rows.join('')}</table>`;
}

/** What watching adds to a click with a plain effect, when every second step is on a new document. */
export async function timeLiveSteps(critic: Critic<Frame>, rounds: number): Promise<LiveCost> {
  const browser = await launchChromium(['--disable-gpu']);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    let shelf = 0;
    await page.route(`${ORIGIN}/**`, (route) => route.fulfill({ contentType: 'text/html', body: pageOf(shelf) }));
    const watcher = watchPage(critic, page);
    const addedToClick = async (): Promise<number> => {
      await sleep(THINKING_MS);
      const started = performance.now();
      const action = { type: 'click', x: 40, y: 18, target: 'Reserve button' } as const;
      const { value: clickMs } = await watcher.step(action, () => timed(() => page.mouse.click(action.x, action.y)));
      return performance.now() - started - clickMs;
    };

    const costs: LiveCost[] = [];
    for (; shelf <= DOCUMENTS_IN_ROUND * rounds; shelf++) {
      await page.goto(`${ORIGIN}/${shelf}`);
      costs.push({
        addedOnNewDocument: await addedToClick(),
        addedOnKnownDocument: await addedToClick(),
        screenshot: await timed(() => page.screenshot()),
      });
    }
    // The first document warms up.
    const meanOf = (name: keyof LiveCost): number => mean(costs.slice(1).map((cost) => cost[name]));
    return {
      addedOnNewDocument: meanOf('addedOnNewDocument'),
      addedOnKnownDocument: meanOf('addedOnKnownDocument'),
      screenshot: meanOf('screenshot'),
    };
  } finally {
    await browser.close();
  }
}
