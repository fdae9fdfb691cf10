import { asCriticError } from '../../core/errors.js';
import { checkPictureBytes, checkPictureSize } from '../../core/input.js';
import { readPictureHeader } from '../../core/picture-header.js';
import type { Frame } from '../../core/types.js';
import type { Parcel } from './protocol.js';

async function decodeFile(file: Blob, name: string): Promise<ImageBitmap> {
  checkPictureBytes(file.size, name);
  try {
    readPictureHeader(new Uint8Array(await file.arrayBuffer()), name);
    return await createImageBitmap(file);
  } catch (error) {
    throw asCriticError(error, 'bad-picture', `${name} cannot be decoded`);
  }
}

/** Transparent parts show white, as they do on a page. */
function readPixels(bitmap: ImageBitmap, name: string): Frame {
  const { width, height } = bitmap;
  try {
    checkPictureSize({ width, height }, name);
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    context.fillStyle = '#fff';
    context.fillRect(0, 0, width, height);
    context.drawImage(bitmap, 0, 0);
    return { data: context.getImageData(0, 0, width, height).data, width, height };
  } catch (error) {
    throw asCriticError(error, 'bad-picture', `${name} cannot be read`);
  } finally {
    bitmap.close();
  }
}

/** Runs in a worker, and uses up a parcel that is a bitmap. */
export async function decode(parcel: Parcel, name: string): Promise<Frame> {
  if (parcel instanceof ImageBitmap) return readPixels(parcel, name);
  if (parcel instanceof Blob) return readPixels(await decodeFile(parcel, name), name);
  // A Blob refuses a view of shared memory; a copy is never one.
  if (parcel instanceof Uint8Array) return decode(new Blob([parcel.slice()]), name);
  return parcel;
}
