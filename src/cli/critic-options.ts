import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Critic, LoadOptions } from '../core/types.js';
import { loadCritic } from '../node/load-critic.js';
import type { Picture } from '../node/pictures.js';

export interface CriticOptions extends Pick<LoadOptions, 'backend' | 'threshold' | 'threads'> {
  model?: string;
}

export function addCriticOptions(command: Command): Command {
  const backend = new Option('--backend <name>', 'webgpu runs the worker in headless Chromium (PATH, or CHROMIUM)');
  return command
    .option('--model <name>', 'siglip, or a model folder (default: the small shipped critic)')
    .addOption(backend.choices(['auto', 'wasm', 'webgpu']).default('auto'))
    .option('--threshold <number>', 'the least success, from 0 to 1, that is accepted (default: 0.5)', parseNumber)
    .option('--threads <count>', 'cores to use (default: 1, or 2 for a long step file)', parseNumber);
}

export async function withCritic<Result>(
  { model, backend, threshold, threads }: CriticOptions,
  work: (critic: Critic<Picture>) => Promise<Result>,
): Promise<Result> {
  const critic = await loadCritic({ model, backend, threshold, threads });
  try {
    return await work(critic);
  } finally {
    await critic.close();
  }
}

export function parseNumber(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}
