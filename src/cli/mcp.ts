import { Console } from 'node:console';
import type { Command } from 'commander';
import { messageOf } from '../core/errors.js';
import { checkLoadOptions } from '../core/input.js';
import { loadCritic } from '../node/load-critic.js';
import { Recording } from '../node/recording.js';
import { addCriticOptions, type CriticOptions } from './critic-options.js';
import { warn } from './output.js';

interface McpCommandOptions extends CriticOptions {
  record?: string;
}

export function addMcpCommand(program: Command, version: string): void {
  const command = program
    .command('mcp')
    .description("serve Playwright MCP's tools on stdio, with a verdict on each action")
    .usage('[options] [-- flags...]')
    .argument('[flags...]', "Playwright MCP's own flags, which `viscritic mcp -- --help` lists")
    .allowUnknownOption()
    .option('--record <folder>', 'write a step file with frames and verdicts, for `viscritic report`');
  addCriticOptions(command).action(async (flags: string[], { record, ...options }: McpCommandOptions) => {
    checkLoadOptions(options);
    if (record !== undefined) await Recording.open(record);
    // Standard output carries the protocol alone.
    globalThis.console = new Console(process.stderr);
    // Loaded here, so that the other commands do not pay for the SDK.
    const { serveMcp } = await import('../agents/mcp/server.js');
    let loading: ReturnType<typeof loadCritic> | undefined;
    const critic = (): ReturnType<typeof loadCritic> => (loading ??= loadCritic(options));
    serveMcp(flags, { critic, record, version });
    critic().catch((error: unknown) => warn(`viscritic: no action will be judged. ${messageOf(error)}`));
  });
}
