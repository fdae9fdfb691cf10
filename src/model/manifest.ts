import { CriticError, messageOf } from '../core/errors.js';
import { describeValue, isRecord } from '../core/input.js';
import { OUTCOMES } from '../core/types.js';
import type { Calibration } from '../core/verdict/calibration.js';
import { APPEARANCE_HASH } from './appearance/head.js';
import { INPUT_VERSION } from './schema.js';
import {
  CHECKPOINT_FILES,
  hasFingerprints,
  LOOKS_VERSION,
  type Checkpoint,
  type Fingerprint,
} from './siglip/folder.js';

export const MODEL_FORMAT = 2;
export const MANIFEST_FILE = 'manifest.json';

/** The files of each graph. A folder without a judge borrows the shipped one, with its text encoder. */
export interface Roles {
  reader: { graph: string };
  /** Names the Chinese, Japanese and Korean characters that the reader finds. */
  glyphs?: { graph: string; table: string };
  pixels: { graph: string };
  text?: { graph: string; tokenizer: string; tokens: string };
  judge?: { graph: string };
  /** What a control without words shows: by the icon network, and then by SigLIP's towers. */
  icons?: { graph: string; head: string };
  pictures?: { head: string };
}

const PARTS = {
  reader: ['graph'],
  glyphs: ['graph', 'table'],
  pixels: ['graph'],
  text: ['graph', 'tokenizer', 'tokens'],
  judge: ['graph'],
  icons: ['graph', 'head'],
  pictures: ['head'],
};
/** Format 1 did not name its two graphs. */
const FIRST_ROLES: Roles = { reader: { graph: 'reader.onnx' }, pixels: { graph: 'critic.onnx' } };
/** Keeps a manifest from naming anything outside its folder. */
const PLAIN_NAME = /^\w[\w.-]*$/;

/** A model folder's `manifest.json`. */
export interface Manifest {
  format: number;
  /** The version of the numbers that the weights were trained on, and from 2 the hash of their columns' names. */
  input: number;
  schema?: string;
  /** The hash of the columns that the heads of `icons` and `pictures` read. */
  appearance?: string;
  outcomes: string[];
  roles?: Roles;
  files: Record<string, Fingerprint>;
  /** Of the pixels graph, and of the judge. */
  calibration: Calibration;
  liveCalibration?: Calibration;
  /** The towers that `pictures` reads; or with `looks`, that the pixels graph does. */
  siglip?: Checkpoint & { looks?: number };
}

export const rolesOf = ({ format, roles }: Manifest): Roles => (format === 1 ? FIRST_ROLES : roles!);

export function filesOf(manifest: Manifest, roles = Object.keys(PARTS) as (keyof Roles)[]): string[] {
  const named = rolesOf(manifest) as unknown as Record<string, Record<string, string> | undefined>;
  return roles.flatMap((role) => PARTS[role].flatMap((part) => named[role]?.[part] ?? []));
}

export const parseManifest = (bytes: Uint8Array): Manifest => checkManifest(parseObject(bytes));

export function parseObject(bytes: Uint8Array): Record<string, unknown> {
  let manifest: unknown;
  try {
    manifest = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw badManifest(`is not JSON (${messageOf(error)}). Is this the model's folder?`);
  }
  if (!isRecord(manifest)) throw badManifest('is not an object.');
  return manifest;
}

export function checkManifest(manifest: Record<string, unknown>): Manifest {
  const { format, input, outcomes, roles, files, siglip } = manifest;
  const hasPictures = isRecord(roles) && roles.pictures !== undefined;
  for (const [name, found, known] of [
    ['format', format, MODEL_FORMAT],
    ['input', input, INPUT_VERSION],
    ['siglip.looks', isRecord(siglip) && !hasPictures ? siglip.looks : LOOKS_VERSION, LOOKS_VERSION],
  ] as const) {
    if (typeof found === 'number' && found > known)
      throw badManifest(`has ${name} ${found}, but this viscritic reads ${known}. Update viscritic.`);
    if (!Number.isInteger(found) || (found as number) < 1)
      throw badManifest(`must have ${name} ${known}, not ${describeValue(found)}.`);
  }
  if (
    !Array.isArray(outcomes) ||
    outcomes.length !== OUTCOMES.length ||
    OUTCOMES.some((name, i) => outcomes[i] !== name)
  ) {
    throw badManifest(`must list the outcomes ${OUTCOMES.join(', ')}.`);
  }
  if (format === 1 && input !== 1) throw badManifest(`must have input 1 in format 1, not ${input}.`);
  if (format !== 1) checkRoles(roles, input !== 1);
  const parsed = manifest as unknown as Manifest;
  for (const name of filesOf(parsed)) {
    const file = isRecord(files) && files[name];
    if (!isRecord(file) || typeof file.bytes !== 'number' || typeof file.sha256 !== 'string') {
      throw badManifest(`lacks the size and the hash of ${name}.`);
    }
  }
  checkCalibration('calibration', manifest.calibration);
  if (rolesOf(parsed).judge) checkCalibration('liveCalibration', manifest.liveCalibration);
  if (rolesOf(parsed).icons && parsed.appearance !== APPEARANCE_HASH) {
    throw badManifest(
      `has the appearance ${describeValue(parsed.appearance)}, but this viscritic knows ${APPEARANCE_HASH}.`,
    );
  }
  if ((siglip !== undefined || hasPictures) && !(isRecord(siglip) && hasFingerprints(siglip.files, CHECKPOINT_FILES))) {
    throw badManifest("lacks the sizes and the hashes of SigLIP's files.");
  }
  return parsed;
}

function checkRoles(roles: unknown, needsText: boolean): void {
  if (!isRecord(roles)) throw badManifest('lacks roles, which name its graphs.');
  const text = needsText || roles.judge !== undefined || roles.icons !== undefined;
  const isNeeded = {
    reader: true,
    glyphs: needsText,
    pixels: true,
    text,
    judge: false,
    icons: roles.pictures !== undefined,
    pictures: false,
  };
  for (const [role, parts] of Object.entries(PARTS)) {
    const named = roles[role];
    if (named === undefined && !isNeeded[role as keyof Roles]) continue;
    for (const part of parts) {
      const name = isRecord(named) && named[part];
      if (typeof name !== 'string' || !PLAIN_NAME.test(name))
        throw badManifest(`must name a file of its folder in roles.${role}.${part}.`);
    }
  }
}

function checkCalibration(field: string, calibration: unknown): void {
  for (const name of ['scale', 'bias', 'sureBelow', 'sureAbove']) {
    if (!isRecord(calibration) || !Number.isFinite(calibration[name]))
      throw badManifest(`lacks a number for ${field}.${name}.`);
  }
  const { scale } = calibration as Calibration;
  // Any other scale would give every step one score, or turn every verdict round.
  if (scale <= 0) throw badManifest(`must have a ${field}.scale above 0, not ${scale}.`);
}

function badManifest(problem: string): CriticError {
  return new CriticError('bad-model', `The model's manifest.json ${problem}`);
}
