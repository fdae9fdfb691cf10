import { constants } from 'node:fs';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { CriticError, messageOf } from '../../core/errors.js';
import type { Fingerprint } from '../../model/siglip/folder.js';
import { fileMatches } from './fingerprint.js';
import type { HubSettings } from './hub-settings.js';

/** A download goes on for as long as it gains bytes, and gives up after this many tries in a row that gain none. */
const MOST_FRUITLESS_TRIES = 3;

/** The line failed, not the disk. */
class Interruption extends Error {}

export interface Download {
  url: string;
  /** Whatever this file already holds is not fetched again. */
  path: string;
  expected: Fingerprint;
  onBytes(loaded: number): void;
}

export async function download(job: Download, hub: HubSettings): Promise<void> {
  const { url, path, expected } = job;
  const file = await open(path, constants.O_CREAT | constants.O_RDWR);
  try {
    let { size } = await file.stat();
    for (let fruitless = 0; size < expected.bytes;) {
      const cause = await fetchRest(job, hub, file, size).then(
        () => 'the answer ended early',
        (error: unknown) => (error instanceof Interruption ? error.message : Promise.reject(error)),
      );
      const { size: reached } = await file.stat();
      [fruitless, size] = [reached > size ? 0 : fruitless + 1, reached];
      if (fruitless < MOST_FRUITLESS_TRIES) continue;
      throw new CriticError(
        'bad-model',
        `Cannot download ${url}: ${cause}. Check the network, or set HF_ENDPOINT to a mirror. ` +
          `The same command goes on from byte ${size} of ${expected.bytes}.`,
      );
    }
  } finally {
    await file.close();
  }
  if (await fileMatches(path, expected)) return;
  await rm(path);
  throw new CriticError(
    'bad-model',
    `${url} does not have the pinned SHA-256 ${expected.sha256}, and was deleted. ` +
      'Run the command again. If it happens again, a proxy or HF_ENDPOINT serves another file.',
  );
}

async function fetchRest(job: Download, hub: HubSettings, file: FileHandle, start: number): Promise<void> {
  const connection = new AbortController();
  const silence = setTimeout(
    () => connection.abort(new Error(`no answer for ${hub.timeoutMs / 1000} s`)),
    hub.timeoutMs,
  );
  const interrupted = (error: Error): never => {
    throw new Interruption(messageOf(error.cause ?? error) || error.message);
  };
  // `fetch` drops the token when the hub redirects to another origin.
  const headers = {
    'accept-encoding': 'identity',
    ...(start > 0 && { range: `bytes=${start}-` }),
    ...(hub.token && { authorization: `Bearer ${hub.token}` }),
  };
  try {
    const response = await fetch(job.url, { headers, signal: connection.signal }).catch(interrupted);
    if (response.status >= 500 || response.status === 429) throw new Interruption(`HTTP ${response.status}`);
    if (!response.ok || !response.body) {
      throw new CriticError('bad-model', `${job.url} gave HTTP ${response.status}. Check HF_ENDPOINT and HF_TOKEN.`);
    }
    // A server that knows no ranges starts from the beginning.
    let position = response.status === 206 ? start : 0;
    for (const body = response.body.getReader(); position <= job.expected.bytes;) {
      const { done, value } = await body.read().catch(interrupted);
      if (done) return;
      for (let written = 0; written < value.length;) {
        written += (await file.write(value, written, value.length - written, position + written)).bytesWritten;
      }
      job.onBytes((position += value.length));
      silence.refresh();
    }
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
}
