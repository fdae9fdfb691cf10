import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { CriticError } from '../../core/errors.js';
import { isRecord } from '../../core/input.js';

/** Rises whenever the same checkpoint would give other files. */
export const TOWERS_FORMAT = 1;

/** Of what the first SigLIP model's pixels graph was shown. */
export const LOOKS_VERSION = 1;

export const CHECKPOINT_FILES = [
  'config.json',
  'tokenizer_config.json',
  'tokenizer.json',
  'model.safetensors',
] as const;
export type CheckpointFile = (typeof CHECKPOINT_FILES)[number];

/** Written last, so a folder that has it is whole. */
export const TOWERS_INDEX = 'towers.json';
export const TOWER_FILES = [
  'config.json',
  'tokenizer_config.json',
  'tokenizer.json',
  'token_embeddings.bin',
  'text_model.onnx',
  'text_model.onnx_data',
  'vision_model.onnx',
  'vision_model.onnx_data',
] as const;
export type TowerFile = (typeof TOWER_FILES)[number];
/** A copy of @huggingface/transformers for the worker, so that no app has to bundle it. */
export const LIBRARY_FILE = 'transformers.js';

export interface Fingerprint {
  bytes: number;
  sha256: string;
}

/** The SigLIP weights that a head was trained on. Without a repository, they are on no hub. */
export interface Checkpoint {
  repository?: string;
  revision?: string;
  files: Record<CheckpointFile, Fingerprint>;
}

export interface TowerShape {
  /** Of a feature. */
  width: number;
  /** Pixels along a patch, and patches along the picture that the tower was trained on. */
  patch: number;
  grid: number;
  textLength: number;
}

/** A prepared folder's `towers.json`. */
export interface TowersIndex extends TowerShape {
  format: number;
  id: string;
  files: Record<TowerFile, Fingerprint>;
}

export function hasFingerprints(files: unknown, names: readonly string[]): boolean {
  return names.every((name) => {
    const file = isRecord(files) && files[name];
    return (
      isRecord(file) &&
      Number.isInteger(file.bytes) &&
      typeof file.sha256 === 'string' &&
      /^[0-9a-f]{64}$/.test(file.sha256)
    );
  });
}

/** Names the towers that are prepared from a checkpoint. */
export function towersId({ files }: Checkpoint): string {
  const hashes = CHECKPOINT_FILES.map((name) => files[name].sha256);
  return bytesToHex(sha256(utf8ToBytes([TOWERS_FORMAT, ...hashes].join()))).slice(0, 16);
}

export function parseTowersIndex(bytes: Uint8Array, checkpoint: Checkpoint): TowersIndex {
  let index: unknown;
  try {
    index = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw brokenTowers(`${TOWERS_INDEX} is not JSON`);
  }
  if (!isRecord(index) || index.format !== TOWERS_FORMAT || index.id !== towersId(checkpoint)) {
    throw brokenTowers('they were prepared for another model, or by another version of viscritic');
  }
  const sizes = [index.width, index.patch, index.grid, index.textLength];
  if (!sizes.every(Number.isInteger) || !hasFingerprints(index.files, TOWER_FILES)) {
    throw brokenTowers(`${TOWERS_INDEX} is incomplete`);
  }
  return index as unknown as TowersIndex;
}

export async function matches(bytes: Uint8Array, expected: Fingerprint): Promise<boolean> {
  if (bytes.length !== expected.bytes) return false;
  // The platform's hash is several times faster, but a page served over plain HTTP does not have it.
  const native = await globalThis.crypto?.subtle?.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>);
  return bytesToHex(native ? new Uint8Array(native) : sha256(bytes)) === expected.sha256;
}

export function brokenTowers(problem: string): CriticError {
  return new CriticError(
    'bad-model',
    `SigLIP's towers cannot be used: ${problem}. Prepare them again with: viscritic pull siglip`,
  );
}
