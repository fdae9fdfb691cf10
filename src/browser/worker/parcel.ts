import { transfer } from 'comlink';
import { asCriticError, CriticError } from '../../core/errors.js';
import { checkFrame, checkPictureBytes } from '../../core/input.js';
import type { Frame } from '../../core/types.js';
import type { Parcel } from './protocol.js';

/** Encoded PNG, JPEG or WebP, raw RGBA, or anything that a canvas can draw. */
export type Picture = Blob | ArrayBuffer | Uint8Array | Frame | CanvasImageSource;

const DRAWABLE = /^(ImageBitmap|VideoFrame|OffscreenCanvas|HTML(Canvas|Image|Video)Element|SVGImageElement)$/;

/** Unlike `instanceof`, this knows the objects of an iframe too. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/**
 * Readies a picture for a worker without reading a pixel. A drawable is frozen at once in a bitmap of our own, so the
 * caller's is never transferred and may be redrawn or closed while the call waits.
 */
export async function pack(picture: Picture, name: string): Promise<Parcel> {
  const kind = classOf(picture);
  if (kind === 'Blob' || kind === 'File') return picture as Blob;
  if (kind === 'Uint8Array' || kind === 'ArrayBuffer') {
    // Before any copy is made. A transferred buffer is empty, and can be neither viewed nor posted.
    checkPictureBytes((picture as Uint8Array | ArrayBuffer).byteLength, name);
    return kind === 'ArrayBuffer' ? new Uint8Array(picture as ArrayBuffer) : (picture as Uint8Array);
  }
  if (!DRAWABLE.test(kind)) return checkFrame(picture, name);
  try {
    return await createImageBitmap(picture as CanvasImageSource);
  } catch (error) {
    throw asCriticError(error, 'bad-picture', `${name} cannot be read`);
  }
}

/** Marks a top-level argument so that the bitmaps among `parcels` move to the worker uncopied. */
export function moving<Argument>(argument: Argument, parcels: Parcel[]): Argument {
  return transfer(
    argument,
    parcels.filter((parcel) => parcel instanceof ImageBitmap),
  );
}

/** Lends packed pictures to `use`, and closes any bitmap that did not leave for a worker. */
export async function withParcels<Result>(
  packing: Promise<Parcel>[],
  use: (parcels: Promise<Parcel[]>) => Promise<Result>,
): Promise<Result> {
  const parcels = Promise.all(packing);
  parcels.catch(() => {}); // `use` may await it much later, or never.
  try {
    return await use(parcels);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'DataCloneError')) throw error;
    const message = `A picture cannot be read, as when a canvas holds another origin's pixels: ${error.message}`;
    throw new CriticError('bad-picture', message, { cause: error });
  } finally {
    for (const packed of packing) {
      packed.then((parcel) => parcel instanceof ImageBitmap && parcel.close()).catch(() => {});
    }
  }
}
