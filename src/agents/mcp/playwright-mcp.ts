// All that is known here of Playwright MCP's insides. Its public `createConnection` reads no flags, and tells nothing
// of the current tab, so its own command line runs in this process, with two hooks.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { Locator, Page } from 'playwright-core';
import { CriticError } from '../../core/errors.js';

const TESTED = '@playwright/mcp@0.0.86';

export interface Tab {
  page: Page;
  /** An open dialog or file chooser. While there is one, only the tool that clears it may act. */
  modalStates(): { type: string }[];
  /** Rejects at once if the reference is stale or the selector matches nothing. */
  targetLocator(params: { target: string }): Promise<{ locator: Locator }>;
}

export interface Context {
  config: { secrets?: Record<string, string> };
  ensureTab(): Promise<Tab>;
  newTab(isolatedContext?: string): Promise<Tab>;
  /** Applies `--secrets` and `--redact-url-params`. */
  redactSecrets(text: string): string;
}

/** The tools' arguments, after Playwright MCP has checked them. Each tool has a few. */
export interface Params {
  element?: string;
  target: string;
  startElement?: string;
  startTarget: string;
  text: string;
  submit?: boolean;
  values: string[];
  key: string;
  url?: string;
  paths?: string[];
  accept: boolean;
  x: number;
  y: number;
  startX: number;
  startY: number;
  deltaX: number;
  deltaY: number;
  action: string;
  isolatedContext?: string;
  fields: { element?: string; target: string; name: string; type: string; value: string }[];
}

/** A tool that is about to run. Its result, with the page's snapshot, is put together afterwards. */
export interface ToolRun {
  name: string;
  context: Context;
  params: Params;
  clearsModalState?: string;
  perform(context: Context, params: Params): Promise<void>;
}

interface Tool {
  schema: { name: string };
  clearsModalState?: string;
  handle(context: Context, params: Params, ...rest: unknown[]): Promise<void>;
}

interface Insides {
  tools?: { browserTools?: Tool[]; Tab?: { prototype: Partial<Tab> } };
  Server?: { prototype: { connect(transport: Transport): Promise<void> } };
}

export interface Hooks {
  aroundTool(run: ToolRun): Promise<void>;
  /** Is given a client's transport, and a function that connects Playwright MCP's server to another. */
  aroundServer(transport: Transport, connect: (transport: Transport) => Promise<void>): Promise<void>;
}

function findProgram(): string {
  try {
    return join(dirname(createRequire(import.meta.url).resolve('@playwright/mcp/package.json')), 'cli.js');
  } catch (cause) {
    const message = `The MCP server needs Playwright MCP beside viscritic: npm install ${TESTED}`;
    throw new CriticError('no-backend', message, { cause });
  }
}

function insidesOf(program: string): Insides {
  // It pins its own playwright-core.
  const require = createRequire(program);
  try {
    const [{ tools }, { Server }] = ['core', 'utils'].map(
      (bundle) => require(`playwright-core/lib/${bundle}Bundle`) as Insides,
    );
    return { tools, Server };
  } catch {
    return {};
  }
}

/** Runs Playwright MCP as `playwright-mcp FLAGS` would. It ends the process, and its browser, when its client goes. */
export function runPlaywrightMcp(flags: string[], { aroundTool, aroundServer }: Hooks): void {
  const program = findProgram();
  const { tools, Server } = insidesOf(program);
  if (!tools?.browserTools || !tools.Tab?.prototype.targetLocator || !Server) {
    throw new CriticError('no-backend', `This version of Playwright MCP cannot be watched: npm install ${TESTED}`);
  }
  for (const tool of tools.browserTools) {
    const { handle, schema, clearsModalState } = tool;
    tool.handle = (context, params, ...rest) =>
      aroundTool({
        name: schema.name,
        context,
        params,
        clearsModalState,
        perform: (...given) => handle(...given, ...rest),
      });
  }
  const { connect } = Server.prototype;
  Server.prototype.connect = function (transport) {
    return aroundServer(transport, connect.bind(this));
  };
  process.argv = [process.execPath, program, ...flags];
  createRequire(program)(program);
}
