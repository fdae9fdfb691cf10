import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { CriticError } from '../core/errors.js';
import { readHubSettings } from '../node/siglip/hub-settings.js';
import { pull, type PullOptions } from '../node/siglip/pull.js';
import { print } from './output.js';
import { startProgress, type Progress } from './progress.js';

const HELP = `
It downloads 815 MB once, and keeps 233 MB in VISCRITIC_CACHE (default: ~/.cache/viscritic). Run it again to resume.
It honours HF_ENDPOINT, HF_TOKEN, HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE and HF_HUB_DOWNLOAD_TIMEOUT.`;

const STAGES = { download: { verb: 'Downloading (MB)', unit: 1e6 }, quantize: { verb: 'Quantizing', unit: 1 } };

export function addPullCommand(program: Command): void {
  program
    .command('pull')
    .description("fetch and prepare the SigLIP model's encoder, once")
    .argument('<model>', 'siglip, or the folder of a head that you trained or calibrated')
    .option('--out <folder>', 'also write the whole model here, for a site to serve')
    .option('--force', 'let --out replace a pulled folder that holds another head or calibration')
    .option('--from <folder>', "read the checkpoint's files from here instead of the hub")
    .addHelpText('after', HELP)
    .action(pullWithProgress);
}

async function pullWithProgress(model: string, options: PullOptions): Promise<void> {
  if (model !== 'siglip' && !existsSync(model)) {
    throw new CriticError('bad-input', `There is no model ${JSON.stringify(model)}. Try: viscritic pull siglip`);
  }
  let bar: (Progress & { stage: string; shown: number }) | undefined;
  const onProgress: PullOptions['onProgress'] = (stage, done, total) => {
    const { verb, unit } = STAGES[stage];
    if (bar?.stage !== stage) {
      bar?.clear();
      bar = { ...startProgress(verb, Math.ceil(total / unit)), stage, shown: 0 };
    }
    for (; bar.shown < Math.floor(done / unit); bar.shown++) bar.advance();
  };
  const { quiet } = await readHubSettings();
  const folder = await pull(model, { ...options, onProgress: quiet ? undefined : onProgress }).finally(() =>
    bar?.clear(),
  );
  await print(`Ready in ${folder}. Use it with --model ${options.out ?? model}`);
}
