import { copyFile, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { CriticError } from '../../core/errors.js';
import { filesOf } from '../../model/manifest.js';
import {
  CHECKPOINT_FILES,
  LIBRARY_FILE,
  parseTowersIndex,
  TOWER_FILES,
  TOWERS_INDEX,
  towersId,
  type Checkpoint,
  type CheckpointFile,
} from '../../model/siglip/folder.js';
import { causeOf } from '../files.js';
import { modelFiles } from '../model-files.js';
import { modelFolder, openModelOnDisk, readModelFile } from '../model-folder.js';
import { convertCheckpoint } from './convert.js';
import { download } from './download.js';
import { fileMatches } from './fingerprint.js';
import { readHubSettings } from './hub-settings.js';
import { cachedTowers, cacheFolder, libraryPath } from './locations.js';
import { writeWholeFolder } from './whole-folder.js';

export interface PullOptions {
  /** A folder with the checkpoint's files, instead of the hub. */
  from?: string;
  /** Also writes the whole model here, for a site to serve. */
  out?: string;
  /** Lets `out` replace a pulled folder that holds another head or calibration. */
  force?: boolean;
  onProgress?: (stage: 'download' | 'quantize', done: number, total: number) => void;
}

/** What a pulled folder of any version may hold beside the present model's graphs. */
const SERVED_FILES: string[] = [
  'manifest.json',
  'reader.onnx',
  'critic.onnx',
  'pictures-head.onnx',
  ...TOWER_FILES,
  TOWERS_INDEX,
  LIBRARY_FILE,
];

/** Makes the model ready to load, and gives the folder that was written. */
export async function pull(model: string, options: PullOptions = {}): Promise<string> {
  const head = modelFolder(model);
  const manifest = await readModelFile(head, 'manifest.json');
  const whole = (await openModelOnDisk(head)).manifest;
  const { siglip } = whole;
  if (!siglip) throw new CriticError('bad-input', `The model in ${head} is whole: there is nothing to pull.`);
  libraryPath();
  const out = options.out === undefined ? undefined : resolve(options.out);
  if (out) await checkReplaceable(out, manifest, filesOf(whole), options.force);

  const towers = await prepareTowers(siglip, options);
  if (!out) return towers;
  const files = await modelFiles(head);
  await writeWholeFolder(out, async (partial) => {
    for (const [name, path] of files) await copyFile(path, join(partial, name));
  }).catch(diskFailure(out, 'choose another --out'));
  return out;
}

/** Gives the cache's folder of quantized towers, which it makes unless a sound one is there. */
export async function prepareTowers(checkpoint: Checkpoint, options: PullOptions = {}): Promise<string> {
  const folder = cachedTowers(checkpoint);
  if (await isSound(folder, checkpoint)) return folder;
  const downloads = join(cacheFolder(), `siglip-${towersId(checkpoint)}.download`);
  try {
    const paths = await gather(checkpoint, downloads, options);
    await writeWholeFolder(folder, (partial) =>
      convertCheckpoint(paths, towersId(checkpoint), partial, (...count) => options.onProgress?.('quantize', ...count)),
    );
    await rm(downloads, { recursive: true, force: true });
  } catch (error) {
    diskFailure(cacheFolder(), 'set VISCRITIC_CACHE to another folder')(error);
  }
  return folder;
}

async function gather(
  { repository, revision = 'main', files }: Checkpoint,
  downloads: string,
  { from, onProgress }: PullOptions,
): Promise<Record<CheckpointFile, string>> {
  const hub = await readHubSettings();
  const local =
    from ?? (repository && join(hub.cache, `models--${repository.replace('/', '--')}`, 'snapshots', revision));
  if (!local) throw new CriticError('bad-input', "This model's SigLIP is on no hub. Name its folder with --from.");
  const total = CHECKPOINT_FILES.reduce((sum, name) => sum + files[name].bytes, 0);
  const paths = {} as Record<CheckpointFile, string>;
  let done = 0;
  for (const name of CHECKPOINT_FILES) {
    const expected = files[name];
    paths[name] = join(local, name);
    if (!(await fileMatches(paths[name], expected))) {
      if (from)
        throw new CriticError('bad-model', `${paths[name]} is missing, or its SHA-256 is not ${expected.sha256}.`);
      if (hub.offline) {
        const advice = `Unset it, or name a copy of ${repository} with --from.`;
        throw new CriticError('bad-model', `HF_HUB_OFFLINE is set, and ${name} is not in ${local}. ${advice}`);
      }
      await mkdir(downloads, { recursive: true });
      const path = (paths[name] = join(downloads, `${name}.partial`));
      const url = `${hub.endpoint}/${repository}/resolve/${revision}/${name}`;
      await download({ url, path, expected, onBytes: (loaded) => onProgress?.('download', done + loaded, total) }, hub);
    }
    done += expected.bytes;
  }
  return paths;
}

async function isSound(folder: string, checkpoint: Checkpoint): Promise<boolean> {
  const index = await readFile(join(folder, TOWERS_INDEX))
    .then((bytes) => parseTowersIndex(bytes, checkpoint))
    .catch(() => undefined);
  if (!index) return false;
  for (const name of TOWER_FILES) if (!(await fileMatches(join(folder, name), index.files[name]))) return false;
  return true;
}

async function checkReplaceable(out: string, manifest: Uint8Array, graphs: string[], force = false): Promise<void> {
  const names = await readdir(out).catch((error: NodeJS.ErrnoException): string[] =>
    error.code === 'ENOENT' ? [] : diskFailure(out, 'choose another --out')(error),
  );
  if (names.length === 0) return;
  const served = [...SERVED_FILES, ...graphs];
  if (!names.includes(TOWERS_INDEX) || names.some((name) => !served.includes(name))) {
    throw new CriticError('bad-input', `${out} holds other files, which would be lost. Choose a new or empty folder.`);
  }
  const present = await readFile(join(out, 'manifest.json')).catch(() => undefined);
  if (!force && present?.equals(manifest) === false) {
    throw new CriticError('bad-input', `${out} holds another head or calibration. Replace it with --force.`);
  }
}

function diskFailure(folder: string, remedy: string): (error: unknown) => never {
  return (cause) => {
    if (cause instanceof CriticError) throw cause;
    const isFull = (cause as NodeJS.ErrnoException).code === 'ENOSPC';
    const advice = `${isFull ? 'Free some space' : 'Mend that'} or ${remedy}, and run the command again.`;
    throw new CriticError('bad-input', `Cannot write to ${folder}: ${causeOf(cause)}. ${advice}`, { cause });
  };
}
