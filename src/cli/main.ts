#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { messageOf } from '../core/errors.js';
import { causeOf } from '../node/files.js';
import { addBenchCommand } from './bench.js';
import { addCalibrateCommand } from './calibrate.js';
import { addEvalCommand } from './eval.js';
import { EXIT } from './exit-code.js';
import { addMcpCommand } from './mcp.js';
import { warn } from './output.js';
import { addPullCommand } from './pull.js';
import { addRunCommands } from './run-commands.js';
import { addScoreCommand } from './score.js';

const { version } = createRequire(import.meta.url)('viscritic/package.json') as { version: string };

const program = new Command('viscritic')
  .description("Did the agent's action work? Judges it from the screen before and after, on this machine.")
  .version(version)
  .showHelpAfterError('(--help shows the usage)')
  // Commander would exit with 1, which here means that a step was rejected.
  .exitOverride();
addScoreCommand(program);
addEvalCommand(program);
addCalibrateCommand(program);
addRunCommands(program);
addMcpCommand(program, version);
addBenchCommand(program);
addPullCommand(program);

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(`viscritic: Cannot write to standard output: ${causeOf(error)}.`);
  process.exit(EXIT.error);
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) warn(`viscritic: ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.accepted : EXIT.error;
}
