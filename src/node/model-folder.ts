import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CriticError } from '../core/errors.js';
import { openModel, type WholeModel } from '../model/extension.js';
import type { ReadFile } from '../model/folder.js';
import { digestOf } from '../runs/bytes.js';
import { causeOf } from './files.js';

const SHIPPED_MODEL = new URL('../../public/models/', import.meta.url);
const SHIPPED_SIGLIP_HEAD = new URL('siglip/', SHIPPED_MODEL);

/** The absolute path of the folder that the `model` option names. */
export function modelFolder(model: string | URL = SHIPPED_MODEL): string {
  const location = String(model === 'siglip' ? SHIPPED_SIGLIP_HEAD : model);
  if (location.startsWith('file:')) return fileURLToPath(location);
  if (/^[a-z]+:\/\//i.test(location)) {
    throw new CriticError('bad-model', `In Node the model must be a folder on disk, not ${location}.`);
  }
  return resolve(location);
}

export async function readModelFile(folder: string, file: string): Promise<Uint8Array> {
  const path = join(folder, file);
  return readFile(path).catch((cause: unknown) => {
    throw new CriticError('bad-model', `Cannot read the model file ${path}: ${causeOf(cause)}.`, { cause });
  });
}

export function readerOf(folder: string): ReadFile {
  return async (file, onBytes) => {
    const bytes = await readModelFile(folder, file);
    onBytes(bytes.length);
    return bytes;
  };
}

export const openModelOnDisk = (folder: string): Promise<WholeModel> =>
  openModel(readerOf(folder), readerOf(modelFolder()));

/** The manifest holds the hashes of the other files, so its digest names the whole model. */
export async function modelDigest(model?: string | URL): Promise<string> {
  const folder = modelFolder(model);
  const { manifest, isBorrowed } = await openModelOnDisk(folder);
  const isExtension = Object.keys(manifest.files).some(isBorrowed);
  return digestOf(isExtension ? Buffer.from(JSON.stringify(manifest)) : await readModelFile(folder, 'manifest.json'));
}
