// The built command against the real Playwright MCP and a real Chromium. `npm test` builds first.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { countTokens } from 'gpt-tokenizer';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connect, HEADLESS, PLAIN_MCP, viscriticMcp } from '../../lab/mcp/client.js';
import { parseLines } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';
import { startSite } from './stage.js';

const SECRET = 'quince-4471-harbour';
const DESK = `<h1>Front desk</h1>
  <button id="renew" onclick="out.textContent = 'Your loan has been renewed'">Renew</button>
  <button id="dead">Reserve</button>
  <button id="ask" onclick="if (confirm('Return this book?')) out.textContent = 'The book has been returned'">Return</button>
  <button id="count" onclick="holds.textContent++">Add a hold</button> <b id="holds">0</b>
  <a id="guide" href="/status/200" target="_blank">Reading room</a>
  <p><label>Name <input id="who"></label> <label>Shelf <input id="shelf" maxlength="3"></label>
  <p><label><input id="news" type="checkbox"> Newsletter</label> <label><input id="terms" type="checkbox" checked> Terms</label>
  <label>Branch <select id="branch"><option>North<option>South</select></label> <label>Weeks <input id="weeks" type="range"></label>
  <p><label>Voucher <input id="voucher" onkeydown="if (event.key === 'Enter') hint.textContent = 'Sorry, that voucher has expired.'"></label> <span id="hint"></span>
  <p><label>Note <input id="note" onkeydown="if (event.key === 'Enter') { out.textContent = 'Your note has been sent'; this.value = '' }"></label>
  <label>Card <input id="card" oninput="out.textContent = 'Looking up the card ' + this.value"></label>
  <p><input id="scan" type="file" aria-label="Scan" onchange="out.textContent = this.files[0].name + ' has been attached'">
  <p id="out"></p>`;

const workspace = scratchFolder();
const record = join(workspace, 'run');
const lines = [];
const strays = [];
let site, agent, opening;

async function call(tool, args = {}) {
  const answer = await agent.call(tool.startsWith('viscritic') ? tool : `browser_${tool}`, args);
  if (answer.verdict) lines.push(answer.line);
  return answer;
}
const click = (target, element) => call('click', { target, element });
const field = (name, target, type, value) => ({ name, target, type, value });

beforeAll(async () => {
  site = await startSite();
  writeFileSync(join(workspace, 'secrets.env'), `CARD=${SECRET}`);
  writeFileSync(join(workspace, 'config.json'), JSON.stringify({ timeouts: { settle: 50, action: 60_000 } }));
  writeFileSync(join(workspace, 'talker.cjs'), 'exports.default = () => console.log("A page has opened")');
  const client = new Client({ name: 'scripted', version: '1' }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(workspace).href }] }));
  client.onerror = (error) => strays.push(error);
  const files = { '--secrets': 'secrets.env', '--config': 'config.json', '--init-page': 'talker.cjs' };
  const flags = Object.entries(files).flatMap(([flag, name]) => [flag, join(workspace, name)]);
  agent = await connect(
    [...viscriticMcp('--record', record), ...HEADLESS, '--caps', 'vision', ...flags],
    { env: { ...process.env, PLAYWRIGHT_MCP_VIEWPORT_SIZE: '900x640' }, stderr: 'ignore' },
    client,
  );
  opening = await call('navigate', { url: site.add(DESK) });
});
afterAll(async () => {
  await agent.close();
  site.close();
});

test("offers Playwright MCP's tools unchanged, and one of its own", async () => {
  const plain = await connect([...PLAIN_MCP, '--caps', 'vision']);
  const [{ tools: theirs }, { tools: ours }] = await Promise.all([plain.client.listTools(), agent.client.listTools()]);
  await plain.close();
  expect(ours.slice(0, -1)).toEqual(theirs);
  expect(ours.at(-1).name).toBe('viscritic_expect');
});

test('an action by reference ends with its verdict, and a look has none', async () => {
  expect(opening.verdict.ok).toBe(true);
  const { own: snapshot, line: none } = await call('snapshot');
  expect(none).toBeUndefined();
  const [, ref] = /button "Renew" \[ref=(\w+)\]/.exec(snapshot);
  const { own, line, verdict } = await click(ref, 'Renew button');
  expect(own).toContain("getByRole('button', { name: 'Renew' }).click()");
  expect(line).toMatch(/^VisCritic: the action (probably )?worked.*"Your loan has been renewed"/);
  expect(verdict).toMatchObject({ outcome: 'success', changes: { added: ['Your loan has been renewed'] } });
  expect(verdict).not.toHaveProperty('attention');
  expect((await call('evaluate', { function: 'innerWidth' })).own).toContain('900');
});

test("a dead button is a no-op, and the agent's words are the target", async () => {
  expect((await click('#dead', 'Reserve button')).line).toContain('failed (no-op)');
  expect((await click('#count', 'Return button')).verdict.outcome).toBe('wrong-target');
});

test("a stale reference gets Playwright's own message, and leaves the expectation to the next try", async () => {
  await call('viscritic_expect', { task: 'Place a hold', expect: { appears: '2', url: '' } });
  const { own, line, isError } = await click('e9999', 'Add a hold button');
  expect({ line, isError }).toEqual({ line: undefined, isError: true });
  expect(own).toContain('Ref e9999 not found in the current page snapshot');
  expect((await click('#count', 'Add a hold button')).verdict.evidence.map(({ source }) => source)).toContain('expect');
});

test('an expectation that is not met fails one action, also among calls made at once', async () => {
  const [, first, second] = await Promise.all([
    call('viscritic_expect', { expect: { appears: 'Ready to collect' } }),
    click('#count', 'Add a hold button'),
    click('#count', 'Add a hold button'),
  ]);
  expect([first.verdict.ok, second.verdict.ok]).toEqual([false, true]);
  expect(first.line).toContain('"Ready to collect"');
  expect(await call('viscritic_expect', { appears: 'Saved' })).toMatchObject({
    isError: true,
    own: expect.stringContaining('expect: {'),
  });
});

test('a form is as good as its worst field', async () => {
  const fields = [
    field('Name', '#who', 'textbox', 'Ada'),
    field('Newsletter', '#news', 'checkbox', 'true'),
    field('Terms', '#terms', 'checkbox', 'true'),
    field('Branch', '#branch', 'combobox', 'South'),
    field('Weeks', '#weeks', 'slider', '20'),
  ];
  const { own, line } = await call('fill_form', { fields });
  expect(own.match(/await page/g)).toHaveLength(5);
  expect(line).toContain('All 5 fields took their values');
  const cut = await call('fill_form', { fields: [field('Shelf', '#shelf', 'textbox', 'ABCDEFGH'), fields[0]] });
  expect(cut.verdict).toMatchObject({ ok: false, reason: expect.stringContaining('"Shelf"') });
});

test('text that is submitted is judged by how it was received', async () => {
  const submit = (target, element) => call('type', { target, element, text: 'spring', submit: true });
  expect((await submit('#voucher', 'Voucher field')).verdict.outcome).toBe('page-error');
  expect((await submit('#note', 'Note field')).verdict.outcome).toBe('success');
  expect((await submit('#who', 'Name field')).verdict.outcome).toBe('no-op');
});

test('a secret is typed, and shows in no result', async () => {
  const answer = await call('type', { target: '#card', element: 'Card field', text: 'CARD' });
  expect(answer.verdict.changes.added.join()).toContain('Looking up the card');
  expect(JSON.stringify(answer)).not.toContain('quince');
});

test('a dialog stays open for the agent, whose answer is judged', async () => {
  const asked = await click('#ask', 'Return button');
  expect(asked.own).toContain('"confirm" dialog');
  expect(asked.verdict).toMatchObject({ ok: true, reason: expect.stringContaining('Return this book?') });
  expect(await click('#renew', 'Renew button')).toMatchObject({ isError: true, line: undefined });
  const { verdict } = await call('handle_dialog', { accept: true });
  expect(verdict).toMatchObject({ ok: true, changes: { added: ['The book has been returned'] } });
});

test("a file from the client's workspace is uploaded", async () => {
  writeFileSync(join(workspace, 'card.txt'), 'A card');
  expect((await click('#scan', 'Scan')).own).toContain('[File chooser]');
  expect((await call('file_upload', { paths: [join(workspace, 'card.txt')] })).line).toMatch(/worked.*card\.txt/);
});

test('a popup is a success, and the tab that the agent selects is the one watched', async () => {
  expect((await click('#guide', 'Reading room link')).line).toContain('A new tab opened');
  expect((await call('tabs', { action: 'select', index: 1 })).line).toBeUndefined();
  expect((await call('navigate', { url: site.add('').replace(/page.*/, 'status/503') })).line).toContain('HTTP 503');
  const opened = await call('tabs', { action: 'new', url: site.add('<h1>Opening hours</h1>') });
  expect(opened.own.match(/^- \d: \(current\).*/m)[0]).toMatch(/^- 2/);
  expect(opened.verdict).toMatchObject({ ok: true, changes: { added: ['Opening hours'] } });
});

test('after the browser is closed a new one starts, and a navigation that throws is judged too', async () => {
  await call('close');
  const { isError, own, verdict } = await call('navigate', { url: site.add('').replace(/page.*/, 'reset') });
  expect({ isError, outcome: verdict.outcome }).toEqual({ isError: true, outcome: 'page-error' });
  expect(own).toContain('net::ERR_');
});

test('the lines are short, standard output held the protocol alone, and the run is recorded without the secret', () => {
  const tokens = lines.map((line) => countTokens(line)).sort((a, b) => a - b);
  expect(tokens[tokens.length >> 1]).toBeLessThanOrEqual(60);
  expect(strays).toEqual([]);
  const written = readFileSync(join(record, 'steps.jsonl'), 'utf8');
  const steps = parseLines(written);
  expect(steps.find(({ action }) => action.target === 'Reserve button').verdict.outcome).toBe('no-op');
  expect(steps.at(-1).task).toBe('Place a hold');
  expect(steps.every(({ after }) => existsSync(join(record, after)))).toBe(true);
  expect(written).not.toContain('quince');
});
