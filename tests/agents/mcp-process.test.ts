// How `viscritic mcp` starts, fails and ends. `npm test` builds first.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { BROWSER, connect, HEADLESS, viscriticMcp } from '../../lab/mcp/client.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';
import { startSite } from './stage.js';

const [project, empty, bare] = [scratchFolder(), scratchFolder(), scratchFolder()];
let site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site.close());

function processes() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return table.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith('Z'));
}

function familyOf(pid, all = processes()) {
  return [
    String(pid),
    ...all.filter(([, parent]) => parent === String(pid)).flatMap(([child]) => familyOf(child, all)),
  ];
}

/** Whatever `end` does, the process and all that it started must go. */
async function expectToEnd(pid, end) {
  const family = familyOf(pid);
  expect(family.length).toBeGreaterThan(2);
  await end();
  await vi.waitFor(() => expect(processes().filter(([id]) => family.includes(id))).toEqual([]), {
    timeout: 60_000,
    interval: 200,
  });
}

test.concurrent("the docs' block of JSON starts the server in a project, and it ends with its client", async () => {
  const [, json] = /^```json\n(.*?)^```/ms.exec(readFileSync('README.md', 'utf8'));
  const { command, args } = JSON.parse(json).mcpServers.playwright;
  mkdirSync(join(project, 'node_modules/.bin'), { recursive: true });
  writeFileSync(join(project, 'package.json'), '{}');
  symlinkSync(resolve('dist/src/cli/main.js'), join(project, 'node_modules/.bin/viscritic'));
  const env = { PLAYWRIGHT_MCP_EXECUTABLE_PATH: BROWSER, PLAYWRIGHT_MCP_SANDBOX: 'false' };
  const agent = await connect(args, { command, cwd: project, env });
  const { line } = await agent.call('browser_navigate', { url: site.add('<h1>Opening hours</h1>') });
  expect(line).toMatch(/^VisCritic: .*worked.*"Opening hours"/);
  await expectToEnd(agent.transport.pid, () => agent.close());
});

test.concurrent(
  'a critic that cannot load leaves the actions as they are, and a killed server no browser',
  async () => {
    const agent = await connect([...viscriticMcp('--model', empty), ...HEADLESS], { stderr: 'ignore' });
    await agent.call('browser_navigate', { url: site.add('<button onclick="document.title += `+`">Renew</button>') });
    const { own, line, verdict, isError } = await agent.call('browser_click', { target: 'button' });
    expect(own).toMatch(/^- Page Title: \+$/m);
    expect({ verdict, isError }).toEqual({ verdict: undefined, isError: false });
    expect(line).toMatch(/^VisCritic: this action was not judged\. .*model/);
    await expectToEnd(agent.transport.pid, () => process.kill(agent.transport.pid, 'SIGKILL'));
    await agent.close();
  },
);

test.concurrent('a client that is killed leaves no server and no browser', async () => {
  const script = `
    import { Client } from '@modelcontextprotocol/sdk/client/index.js';
    import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
    const client = new Client({ name: 'doomed', version: '1' });
    const server = ${JSON.stringify({ command: process.execPath, args: [...viscriticMcp(), ...HEADLESS], cwd: empty })};
    await client.connect(new StdioClientTransport(server));
    await client.callTool({ name: 'browser_snapshot' });
    console.log('ready');`;
  const client = spawn(process.execPath, ['--input-type=module', '-e', script]);
  await new Promise((resolve) => client.stdout.once('data', resolve));
  await expectToEnd(client.pid, () => client.kill('SIGKILL'));
});

test.concurrent.each([
  [['--threshold', '7'], 'threshold must be a number from 0 to 1'],
  [['--record', 'package.json'], 'Cannot record to package.json'],
  [['--', '--headles'], "unknown option '--headles'"],
])('%j is refused at the start', async (args, message) => {
  const { stdout, stderr, code } = await runCli(['mcp', ...args]);
  expect({ stdout, hasFailed: code > 0 }).toEqual({ stdout: '', hasFailed: true });
  expect(stderr).toContain(message);
});

test('without Playwright MCP, it says what to install', () => {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of ['dist/src', 'package.json']) cpSync(path, join(bare, path), { recursive: true });
  for (const name of Object.keys(dependencies)) {
    mkdirSync(join(bare, 'node_modules', name, '..'), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(bare, 'node_modules', name), 'junction');
  }
  const { stdout, stderr, status } = spawnSync(process.execPath, [join(bare, 'dist/src/cli/main.js'), 'mcp'], {
    encoding: 'utf8',
    env: {},
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 2 });
  expect(stderr).toContain('npm install @playwright/mcp');
});
