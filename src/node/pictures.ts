import { readFile } from 'node:fs/promises';
import { types } from 'node:util';
import { asCriticError, CriticError } from '../core/errors.js';
import { checkFrame, checkPictureBytes, LIMITS } from '../core/input.js';
import { readPictureHeader } from '../core/picture-header.js';
import type { Frame } from '../core/types.js';
import { causeOf, sizeOfFile } from './files.js';

/** A path or file URL, the bytes of a PNG, JPEG or WebP file, or RGBA pixels. */
export type Picture = string | URL | Uint8Array | ArrayBuffer | Blob | Frame;

/** Not imported at the top, so that it can load while the runtime's code is compiled on another core. */
export const loadDecoder = async (): Promise<typeof import('sharp').default> => (await import('sharp')).default;

/** `name` opens every error message, as in `The before picture`. Transferable pixels cost a copy. */
export async function decodePicture(
  picture: Picture,
  name = 'The picture',
  { isTransferable = false } = {},
): Promise<Frame> {
  const content = await readPicture(picture, name);
  if (!types.isUint8Array(content)) return content;
  const sharp = await loadDecoder();
  try {
    const raw = sharp(content, { limitInputPixels: LIMITS.pixels, failOn: 'error', autoOrient: true })
      .toColourspace('srgb')
      .ensureAlpha()
      .raw({ depth: 'uchar' });
    const { data, info } = await (isTransferable ? raw.toUint8Array() : raw.toBuffer({ resolveWithObject: true }));
    return { data, width: info.width, height: info.height };
  } catch (error) {
    throw asCriticError(error, 'bad-picture', `${fullName(picture, name)} is damaged`);
  }
}

/** Brings any form of picture to checked bytes or checked pixels, without decoding it. */
export async function readPicture(picture: Picture, name = 'The picture'): Promise<Uint8Array | Frame> {
  name = fullName(picture, name);
  let bytes: Uint8Array;
  if (isPath(picture)) {
    bytes = await readPictureFile(picture, name);
  } else if (picture instanceof Blob) {
    checkPictureBytes(picture.size, name);
    // A Blob of a file fails when the file has changed since.
    bytes = new Uint8Array(
      await picture.arrayBuffer().catch((error: unknown) => {
        throw asCriticError(error, 'bad-picture', `${name} cannot be read`);
      }),
    );
  } else if (types.isArrayBuffer(picture)) {
    // A transferred buffer is empty, and a view of it would throw.
    checkPictureBytes(picture.byteLength, name);
    bytes = new Uint8Array(picture);
  } else if (types.isUint8Array(picture)) {
    bytes = picture;
  } else {
    return checkFrame(picture, name);
  }
  readPictureHeader(bytes, name);
  return bytes;
}

function isPath(picture: Picture): picture is string | URL {
  return typeof picture === 'string' || picture instanceof URL;
}

export function fullName(picture: Picture, name: string): string {
  // The length is capped for the caller who passes base64 text in place of a path.
  return isPath(picture) ? `${name} "${String(picture).slice(0, 300)}"` : name;
}

async function readPictureFile(location: string | URL, name: string): Promise<Uint8Array> {
  try {
    const path = String(location).startsWith('file://') ? new URL(location) : location;
    checkPictureBytes(await sizeOfFile(path), name);
    return await readFile(path);
  } catch (error) {
    if (error instanceof CriticError) throw error;
    throw new CriticError('bad-picture', `${name} cannot be read: ${causeOf(error).slice(0, 200)}.`, { cause: error });
  }
}
