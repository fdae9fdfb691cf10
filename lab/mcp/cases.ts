// Whether MCP gives the outcomes that `watchPage` gives, and how long its lines are:
// npm run build && npx tsx lab/mcp/cases.ts FOLDER [--only REGEX]
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { countTokens } from 'gpt-tokenizer';
import { chromium } from 'playwright-core';
import { watchPage } from '../../src/agents/playwright.js';
import type { Action, Outcome } from '../../src/core/types.js';
import { loadCritic } from '../../src/node/index.js';
import type { LiveCase } from '../live/case.js';
import { serveCases } from '../live/site.js';
import { stageCases } from '../live/stage.js';
import { BROWSER, connect, HEADLESS, viscriticMcp, type Agent, type Answer } from './client.js';

/** By the point at which `watchPage` acted, or by element, where Playwright finds its own point and fills at once. */
const MANNERS = ['point', 'element'] as const;
type Manner = (typeof MANNERS)[number];

const { positionals, values } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const [folder = '../shared/cases'] = positionals;
const cases = readdirSync(folder)
  .filter((name) => name.endsWith('.html') && name.match(values.only ?? ''))
  .map((id) => {
    const html = readFileSync(join(folder, id), 'utf8');
    return { ...(JSON.parse(/id="case">([^<]*)</.exec(html)![1]) as LiveCase), id, html };
  });

async function throughWatchPage(): Promise<Map<string, { action: Action; outcome: Outcome }>> {
  const found = new Map<string, { action: Action; outcome: Outcome }>();
  const [critic, browser] = await Promise.all([loadCritic(), chromium.launch({ executablePath: BROWSER })]);
  await stageCases(browser, cases, 1, async (page, { id, action, task, perform }) => {
    const { verdict } = await watchPage(critic, page, { task }).step(action, perform);
    found.set(id, { action, outcome: verdict.outcome });
  });
  await Promise.all([critic.close(), browser.close()]);
  return found;
}

async function act(agent: Agent, { task, file }: LiveCase, action: Action, manner: Manner): Promise<Answer> {
  const { type, x, y, text, target: element } = action;
  await agent.call('viscritic_expect', { task, target: element });
  if (type === 'type') return agent.call('browser_type', { target: '#at', element, text, slowly: manner === 'point' });
  if (type === 'scroll') {
    await agent.call('browser_mouse_move_xy', { x, y });
    return agent.call('browser_mouse_wheel', { deltaY: 400 });
  }
  if (type === 'drag')
    return agent.call('browser_drag', { startTarget: '#at', startElement: element, endTarget: '#to' });
  const clicked = await (manner === 'point'
    ? agent.call('browser_mouse_click_xy', { x, y })
    : agent.call('browser_click', { target: '#at', element }));
  if (!file) return clicked;
  writeFileSync(join(agent.folder, file), '%PDF-1.4');
  return agent.call('browser_file_upload', { paths: [join(agent.folder, file)] });
}

const reference = await throughWatchPage();
const site = await serveCases();
const agent = await connect([...viscriticMcp(), ...HEADLESS, '--caps', 'vision']);
for (const manner of MANNERS) {
  const tokens: number[] = [];
  let [same, right] = [0, 0];
  for (const liveCase of cases) {
    const { action, outcome } = reference.get(liveCase.id)!;
    await agent.call('browser_navigate', { url: site.add(liveCase.html) });
    const { verdict, line = '' } = await act(agent, liveCase, action, manner);
    // A fresh tab for each, since a case may leave a chooser open or the pointer in the way.
    await agent.call('browser_tabs', { action: 'close' });
    await agent.call('browser_tabs', { action: 'new' });
    tokens.push(countTokens(line));
    same += Number(verdict?.outcome === outcome);
    right += Number(liveCase.expect.some((expected) => expected === verdict?.outcome));
    if (verdict?.outcome !== outcome) console.log(`${liveCase.id}: watchPage ${outcome}; by ${manner}, ${line}`);
  }
  tokens.sort((a, b) => a - b);
  console.log(
    `By ${manner}: ${same} of ${cases.length} as watchPage, ${right} as labelled. ` +
      `Tokens: median ${tokens[tokens.length >> 1]}, most ${tokens.at(-1)}.`,
  );
}
await agent.close();
site.close();
