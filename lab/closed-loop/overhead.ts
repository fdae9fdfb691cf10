// How long watching adds to a plain step on a quiet page: npx tsx lab/closed-loop/overhead.ts
import { watchPage } from '../../src/agents/playwright.js';
import { loadCritic } from '../../src/node/index.js';
import { launchChromium } from '../../src/node/launch-chromium.js';

const STEPS = 20;
const rows = Array.from(
  { length: 200 },
  (_, n) => `<tr><td>Loan ${n}<td>Due in ${n % 21} days<td><a href="#">Renew</a>`,
);
const PAGE = `<body style="font:15px sans-serif"><button onclick="holds.textContent++">Reserve</button>
  <p>Holds: <b id="holds">0</b></p><table>${rows.join('')}</table>`;

const critic = await loadCritic();
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.setContent(PAGE);
  const watcher = watchPage(critic, page);
  const added: number[] = [];
  for (let step = 0; step <= STEPS; step++) {
    const started = performance.now();
    const { verdict, value: actionMs } = await watcher.step(
      { type: 'click', x: 40, y: 18, target: 'Reserve button' },
      async () => {
        const clicked = performance.now();
        await page.mouse.click(40, 18);
        return performance.now() - clicked;
      },
    );
    if (!verdict.ok) throw new Error(`A plain step was rejected: ${verdict.reason}`);
    added.push(Math.round(performance.now() - started - actionMs));
  }
  const [first, ...later] = added;
  later.sort((a, b) => a - b);
  console.log(
    `First step ${first} ms; the next ${STEPS}: median ${later[STEPS / 2]} ms, slowest ${later[STEPS - 1]} ms`,
  );
} finally {
  await Promise.all([browser.close(), critic.close()]);
}
