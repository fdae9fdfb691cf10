import { localBrowser, Stagehand } from '@browserbasehq/stagehand';
import { loadCritic } from 'viscritic';
import { watchBrowser } from 'viscritic/cdp';
import { judgedAct } from './examples/stagehand.mjs';

const SCRIPT = [
  ['click the Events button', 'button: Events', 'click'],
  ['click the Loans button', 'button: Loans', 'click'],
  ['type Emma into the Title field', 'textbox: Title', 'fill', 'Emma'],
];
let turn;

/** Picks the scripted element from the accessibility tree in its prompt. */
async function generate(params) {
  const [, label, method, ...given] = turn;
  const [, elementId] = new RegExp(`\\[(\\d+-\\d+)\\] ${label}`).exec(JSON.stringify(params));
  const structuredContent = { elements: [{ elementId, description: label.split(': ')[1], method, arguments: given }] };
  const content = { type: 'text', text: JSON.stringify(structuredContent) };
  return { role: 'assistant', content, outputFormat: 'json_schema', structuredContent };
}

// Stagehand sends traces only where it is given an endpoint.
const browser = await localBrowser.launch({ executablePath: process.env.CHROMIUM, headless: true });
const stagehand = await Stagehand.create({ browser, model: { generate }, logging: { level: 'off' } });
const critic = await loadCritic();
const watcher = await watchBrowser(critic, stagehand.browser.cdpUrl);
try {
  const [page] = await browser.context.pages();
  await page.goto(process.argv[2]);
  for (turn of SCRIPT) console.log((await judgedAct(stagehand, watcher, turn[0])).verdict.outcome);
} finally {
  await watcher.close();
  await stagehand.close();
  await Promise.all([browser.close(), critic.close()]);
}
