import { CriticError } from './errors.js';
import type { Frame, LoadOptions } from './types.js';

/** Input past these is refused with the code `too-large`, before any work is spent on it. */
export const LIMITS = {
  /** Of one picture. An 8K screen has 33 million; so has a page of 1920 by 17,000. */
  pixels: 50_000_000,
  /** Of one encoded picture. */
  pictureBytes: 200_000_000,
  /** Characters in a task, an action or one of its fields. */
  textLength: 100_000,
  /** Calls that wait for one critic. */
  queueDepth: 1_000,
} as const;

const BACKENDS = ['auto', 'webgpu', 'wasm'];

export type CheckedLoadOptions = LoadOptions & Required<Pick<LoadOptions, 'backend' | 'threshold'>>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A short, quoted form of a caller's value, for an error message. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'function') return 'a function';
  return isRecord(value) ? 'an object' : String(value);
}

/** Checks the options of `loadCritic` and fills in their defaults. */
export function checkLoadOptions(options: LoadOptions = {}): CheckedLoadOptions {
  const refuse = (name: string, expected: string, value: unknown): never => {
    throw new CriticError('bad-input', `${name} must be ${expected}, not ${describeValue(value)}.`);
  };
  if (!isRecord(options as unknown)) refuse('The options', 'an object', options);
  const { model, backend = 'auto', threshold = 0.5, threads, signal, onProgress } = options;
  if (model !== undefined && !(typeof model === 'string' ? model : typeof model?.href === 'string')) {
    refuse('model', "'siglip', or the path or URL of a model folder", model);
  }
  if (!BACKENDS.includes(backend)) refuse('backend', 'auto, webgpu or wasm', backend);
  if (typeof threshold !== 'number' || !(threshold >= 0 && threshold <= 1)) {
    refuse('threshold', 'a number from 0 to 1', threshold);
  }
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1)) {
    refuse('threads', 'a whole number from 1 up', threads);
  }
  if (signal !== undefined && typeof signal?.addEventListener !== 'function')
    refuse('signal', 'an AbortSignal', signal);
  if (onProgress !== undefined && typeof onProgress !== 'function') refuse('onProgress', 'a function', onProgress);
  return { ...options, backend, threshold };
}

export function checkTextLength(text: string, name: string): void {
  if (text.length > LIMITS.textLength) {
    throw new CriticError('too-large', `${name} has ${text.length} characters; the limit is ${LIMITS.textLength}.`);
  }
}

/** A blank or null task is no task. */
export function checkTask(task: unknown): string | undefined {
  if (task === undefined || task === null) return undefined;
  if (typeof task !== 'string')
    throw new CriticError('bad-input', `The task must be text, not ${describeValue(task)}.`);
  checkTextLength(task, 'The task');
  return task.trim() || undefined;
}

/** `name` opens the message, as in `The before picture`. */
export function checkPictureSize({ width, height }: { width: number; height: number }, name = 'The picture'): void {
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    const size = `${describeValue(width)} by ${describeValue(height)}`;
    throw new CriticError('bad-picture', `${name} is ${size} pixels; both must be whole numbers from 1 up.`);
  }
  if (width * height > LIMITS.pixels) {
    const limit = `${LIMITS.pixels / 1e6} megapixels`;
    throw new CriticError('too-large', `${name} is ${width} by ${height} pixels; the limit is ${limit}.`);
  }
}

export function checkPictureBytes(byteLength: number, name = 'The picture'): void {
  if (byteLength === 0) throw new CriticError('bad-picture', `${name} is empty (0 bytes).`);
  if (byteLength > LIMITS.pictureBytes) {
    throw new CriticError(
      'too-large',
      `${name} has ${byteLength} bytes; the limit is ${LIMITS.pictureBytes / 1e6} MB.`,
    );
  }
}

/** Checks raw RGBA pixels. The frame that it returns shares the caller's bytes. */
export function checkFrame(picture: unknown, name = 'The picture'): Frame {
  if (picture === undefined || picture === null) throw new CriticError('bad-picture', `${name} is missing.`);
  // `instanceof` would refuse the arrays of another realm, such as an iframe's or a test runner's.
  if (!isRecord(picture) || !ArrayBuffer.isView(picture.data) || (picture.data as Uint8Array).BYTES_PER_ELEMENT !== 1) {
    const forms = 'PNG, JPEG or WebP bytes, or { data, width, height } with RGBA bytes';
    throw new CriticError('bad-picture', `${name} must be ${forms}, not ${describeValue(picture)}.`);
  }
  const { data, width, height } = picture as unknown as Frame;
  checkPictureSize({ width, height }, name);
  if (data.length !== width * height * 4) {
    const needed = `${width} by ${height} RGBA pixels need ${width * height * 4}`;
    throw new CriticError('bad-picture', `${name} has ${data.length} bytes, but ${needed}.`);
  }
  return { data, width, height };
}
