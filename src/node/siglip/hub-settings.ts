import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { userCache } from './locations.js';

export interface HubSettings {
  endpoint: string;
  token?: string;
  offline: boolean;
  /** Where the hub's own clients keep their downloads. */
  cache: string;
  /** How long a download may stay silent. */
  timeoutMs: number;
  quiet: boolean;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const isOn = (value = ''): boolean => ['1', 'ON', 'YES', 'TRUE'].includes(value.toUpperCase());

/** The environment variables of huggingface_hub. */
export async function readHubSettings(): Promise<HubSettings> {
  const { env } = process;
  const home = env.HF_HOME || join(userCache(), 'huggingface');
  const token = isOn(env.HF_HUB_DISABLE_IMPLICIT_TOKEN)
    ? ''
    : env.HF_TOKEN || (await readFile(env.HF_TOKEN_PATH || join(home, 'token'), 'utf8').catch(() => ''));
  const seconds = Number(env.HF_HUB_DOWNLOAD_TIMEOUT);
  return {
    endpoint: (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, ''),
    token: token.trim() || undefined,
    offline: isOn(env.HF_HUB_OFFLINE) || isOn(env.TRANSFORMERS_OFFLINE),
    cache: env.HF_HUB_CACHE || join(home, 'hub'),
    timeoutMs: Math.min(1000 * (seconds > 0 ? seconds : 30), LONGEST_TIMER_MS),
    quiet: isOn(env.HF_HUB_DISABLE_PROGRESS_BARS),
  };
}
