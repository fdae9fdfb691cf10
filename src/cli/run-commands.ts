import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Shard } from '../runs/report/records.js';
import { addCriticOptions } from './critic-options.js';
import type { ImportOptions } from './import.js';
import type { ReportOptions } from './report.js';

const FORMATS = `
A run is a step file, a Playwright trace, a run of browser-use, Midscene or WebVoyager, or one of AgentNet, WebArena,
OSWorld, Mind2Web, Online-Mind2Web, AITW or AndroidWorld. Folders and zip archives are searched, and each format is
recognised.`;

const REPORT_HELP = `${FORMATS}

Examples:
  viscritic report test-results/ --out report.html
  viscritic report runs/ --shard 1/2 --out 1.html     and 2/2 elsewhere; then merge them:
  viscritic report 1.html 2.html --out report.html

An interrupted report goes on where it stopped when the same command is run again.

Exit code: 0 if every step was accepted, 1 if one was rejected, 2 if one could not be read or scored.`;

/** The commands load when they run, so that `score` does not wait for every format's library. */
export function addRunCommands(program: Command): void {
  const report = program
    .command('report')
    .description('score recorded runs and write one HTML file that opens offline')
    .argument('<run...>', "files or folders; or the shards' reports, to merge them")
    .option('--out <file>', 'the report to write', 'report.html')
    .option('--shard <i/n>', 'score only part i of n, from 1', parseShard)
    .addOption(pixelRatioOption())
    .option('--rescore', 'judge steps that have a live verdict by their pictures alone')
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', REPORT_HELP);
  addCriticOptions(report).action(async (runs: string[], options: ReportOptions) => {
    process.exitCode = await (await import('./report.js')).reportCommand(runs, options);
  });

  program
    .command('import')
    .description('turn recorded runs into a step file with its pictures')
    .argument('<run...>', 'files or folders')
    .requiredOption('--out <folder>', 'where to write steps.jsonl and frames/')
    .addOption(pixelRatioOption())
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', `${FORMATS}\n\nExit code: 0 if any step was written, 2 otherwise.`)
    .action(async (runs: string[], options: ImportOptions) => {
      process.exitCode = await (await import('./import.js')).importCommand(runs, options);
    });
}

function pixelRatioOption(): Option {
  const description = 'screenshot pixels for each CSS pixel, where a run does not record it (browser-use)';
  return new Option('--pixel-ratio <ratio>', description).argParser((text) => {
    const ratio = Number(text);
    if (!(ratio >= 0.1 && ratio <= 10)) throw new InvalidArgumentError('It must be from 0.1 to 10, such as 2.');
    return ratio;
  });
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('It must be i/n with i from 1 to n, such as 1/4.');
  return { index, count };
}
