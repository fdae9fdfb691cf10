import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import which from 'which';
import type { Verdict } from '../../src/core/types.js';
import { findChromium } from '../../src/node/launch-chromium.js';

const inCheckout = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The built command, and Playwright MCP without it. Playwright MCP's flags follow. */
export const viscriticMcp = (...options: string[]): string[] => [
  inCheckout('dist/src/cli/main.js'),
  'mcp',
  ...options,
  '--',
];
export const PLAIN_MCP = [inCheckout('node_modules/@playwright/mcp/cli.js')];

/** The headless shell is the lighter, where there is one. */
export const BROWSER =
  process.env.CHROMIUM ?? which.sync('chromium-headless-shell', { nothrow: true }) ?? findChromium()!;
export const HEADLESS = ['--headless', '--isolated', '--no-sandbox', '--executable-path', BROWSER];

export interface Answer {
  /** Playwright MCP's own text, and the critic's line after it. */
  own: string;
  line?: string;
  verdict?: Omit<Verdict, 'attention'>;
  isError: boolean;
}

export interface Agent {
  client: Client;
  transport: StdioClientTransport;
  /** The server's working folder, which is also its workspace. */
  folder: string;
  call(name: string, args?: Record<string, unknown>): Promise<Answer>;
  /** The accessibility snapshot that an answer links to. */
  snapshotIn(answer: Answer): string | undefined;
  close(): Promise<void>;
}

/** Starts a server in Node, in a throw-away folder, and connects the official client to it. */
export async function connect(
  args: string[],
  server: Partial<StdioServerParameters> = {},
  client = new Client({ name: 'scripted-agent', version: '1.0.0' }),
): Promise<Agent> {
  const folder = mkdtempSync(join(tmpdir(), 'viscritic-mcp-'));
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd: folder, ...server });
  await client.connect(transport);
  return {
    client,
    transport,
    folder,
    async call(name, args = {}) {
      const result = (await client.callTool({ name, arguments: args }, undefined, {
        timeout: 150_000,
      })) as CallToolResult;
      const [own, line] = result.content.filter((block) => block.type === 'text').map(({ text }) => text);
      return { own, line, verdict: result._meta?.viscritic as Answer['verdict'], isError: result.isError ?? false };
    },
    snapshotIn({ own }) {
      const [, file] = /\[Snapshot\]\((.+)\)/.exec(own) ?? [];
      return file ? readFileSync(join(folder, file), 'utf8') : /```yaml\n(.*)\n```/s.exec(own)?.[1];
    },
    async close() {
      await client.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
