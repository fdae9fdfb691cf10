import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { CriticError, messageOf } from '../core/errors.js';
import { INPUT_VERSION } from '../core/features/model-input.js';
import { describeValue, isRecord } from '../core/input.js';
import { OUTCOMES } from '../core/types.js';
import type { Calibration } from '../core/verdict/calibration.js';
import { CHECKPOINT_FILES, hasFingerprints, LOOKS_VERSION, type Checkpoint } from './siglip/folder.js';

export const MODEL_FORMAT = 1;
export const GRAPH_FILES = ['reader.onnx', 'critic.onnx'] as const;
export type GraphFile = (typeof GRAPH_FILES)[number];

/** A model folder's `manifest.json`. */
export interface Manifest {
  format: number;
  /** The version of the numbers that the weights were trained on. */
  input: number;
  outcomes: string[];
  files: Record<GraphFile, { bytes: number; sha256: string }>;
  calibration: Calibration;
  /** Present if the critic also reads SigLIP's features. `looks` is the version of what SigLIP is shown. */
  siglip?: Checkpoint & { looks: number };
}

export function parseManifest(bytes: Uint8Array): Manifest {
  let manifest: unknown;
  try {
    manifest = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw badManifest(`is not JSON (${messageOf(error)}). Is this the model's folder?`);
  }
  if (!isRecord(manifest)) throw badManifest('is not an object.');
  const { format, input, outcomes, files, calibration, siglip } = manifest;
  for (const [name, found, known] of [
    ['format', format, MODEL_FORMAT],
    ['input', input, INPUT_VERSION],
    ['siglip.looks', isRecord(siglip) ? siglip.looks : LOOKS_VERSION, LOOKS_VERSION],
  ] as const) {
    if (typeof found === 'number' && found > known)
      throw badManifest(`has ${name} ${found}, but this viscritic reads ${known}. Update viscritic.`);
    if (found !== known) throw badManifest(`must have ${name} ${known}, not ${describeValue(found)}.`);
  }
  if (
    !Array.isArray(outcomes) ||
    outcomes.length !== OUTCOMES.length ||
    OUTCOMES.some((name, i) => outcomes[i] !== name)
  ) {
    throw badManifest(`must list the outcomes ${OUTCOMES.join(', ')}.`);
  }
  for (const name of GRAPH_FILES) {
    const file = isRecord(files) && files[name];
    if (!isRecord(file) || typeof file.bytes !== 'number' || typeof file.sha256 !== 'string') {
      throw badManifest(`lacks the size and the hash of ${name}.`);
    }
  }
  for (const name of ['scale', 'bias', 'sureBelow', 'sureAbove']) {
    if (!isRecord(calibration) || !Number.isFinite(calibration[name]))
      throw badManifest(`lacks a number for calibration.${name}.`);
  }
  const { scale } = calibration as Calibration;
  // Any other scale would give every step one score, or turn every verdict round.
  if (scale <= 0) throw badManifest(`must have a calibration.scale above 0, not ${scale}.`);
  if (siglip !== undefined && !(isRecord(siglip) && hasFingerprints(siglip.files, CHECKPOINT_FILES))) {
    throw badManifest("lacks the sizes and the hashes of SigLIP's files.");
  }
  return manifest as unknown as Manifest;
}

export function checkGraph(manifest: Manifest, name: GraphFile, graph: Uint8Array): void {
  const { bytes, sha256: expected } = manifest.files[name];
  if (graph.length !== bytes) {
    throw new CriticError(
      'bad-model',
      `The model file ${name} has ${graph.length} bytes, not ${bytes}: it is cut, or from another model.`,
    );
  }
  // Not crypto.subtle, which a page served over plain HTTP does not have.
  if (bytesToHex(sha256(graph)) !== expected) {
    throw new CriticError(
      'bad-model',
      `The model file ${name} does not have the hash in its manifest: it was altered.`,
    );
  }
}

function badManifest(problem: string): CriticError {
  return new CriticError('bad-model', `The model's manifest.json ${problem}`);
}
