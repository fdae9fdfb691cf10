import { CriticError, messageOf } from '../core/errors.js';
import { checkPictureBytes } from '../core/input.js';
import { readPictureHeader, type PictureHeader } from '../core/picture-header.js';
import { fromBase64 } from './bytes.js';
import type { Folder } from './folder.js';
import type { RunPicture, RunStep } from './types.js';

export interface PictureBytes extends PictureHeader {
  bytes: Uint8Array;
  /** Opens a message about this picture. */
  name: string;
}

export function filePicture(folder: Folder, path: string): RunPicture {
  return {
    name: path,
    path: folder.onDisk ? path : undefined,
    async read() {
      const file = await folder.open(path);
      checkPictureBytes(file.size, `The picture "${path}"`);
      return file.read();
    },
  };
}

/** From a data URL, or from bare base64. */
export function base64Picture(text: string, name = 'data URL'): RunPicture {
  return { name, read: async () => fromBase64(text.slice(text.indexOf(',') + 1)) };
}

/** Reads a picture and checks its header, so that no other kind of file goes any further. */
export async function readRunPicture(picture: RunPicture, side: 'before' | 'after'): Promise<PictureBytes> {
  const name = `The ${side} picture "${picture.name.slice(0, 300)}"`;
  const bytes = await picture.read().catch((error: unknown) => {
    if (error instanceof CriticError) throw error;
    throw new CriticError('bad-picture', `${name} cannot be read: ${messageOf(error).slice(0, 200)}.`, {
      cause: error,
    });
  });
  return { bytes, name, ...readPictureHeader(bytes, name) };
}

export async function readStepPictures(step: RunStep): Promise<{ before: PictureBytes; after: PictureBytes }> {
  return { before: await readRunPicture(step.before, 'before'), after: await readRunPicture(step.after, 'after') };
}
