import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { checkpointIn } from '../../lab/siglip/checkpoint.js';

export const scratchFolder = () => mkdtemp(join(tmpdir(), 'viscritic-siglip-'));

export const RELEASED = 'tests/release/formats/1/siglip';

/** Like so400m's, its patch is 14 px, its picture is no whole number of them, and its rows end in a part of a block. */
export const NARROW = { width: 48, hidden: 72, layers: 2, patch: 14 };
/** As wide as SigLIP-base, so that the shipped head can read it. */
export const SHALLOW = { width: 768, hidden: 32, layers: 1, patch: 4 };

export async function writeTinyCheckpoint(folder: string, { width, hidden, layers, patch }: typeof NARROW) {
  await promisify(execFile)('training/python', [
    '-m',
    'training.siglip.tiny',
    folder,
    ...[width, hidden, layers, patch].map(String),
  ]);
}

/** Writes the shipped head, or the release's, pinned to another checkpoint. */
export async function writeHead(folder: string, checkpointFolder: string, source = 'public/models/siglip') {
  await cp(source, folder, { recursive: true });
  const manifest = JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8'));
  Object.assign(manifest.siglip, await checkpointIn(checkpointFolder), { repository: 'tiny/siglip', revision: 'abc' });
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest));
}
