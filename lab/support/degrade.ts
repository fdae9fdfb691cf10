import sharp from 'sharp';
import type { Frame } from '../../src/core/types.js';

/** How agents' tools spoil a screenshot. */
export interface Degradation {
  scale: number;
  jpegQuality?: number;
}

export async function degrade(picture: Uint8Array, { scale, jpegQuality }: Degradation): Promise<Frame> {
  let image = sharp(picture, { autoOrient: true }).toColourspace('srgb');
  if (scale !== 1) image = image.resize(Math.round((await image.metadata()).autoOrient.width * scale));
  if (jpegQuality) image = sharp(await image.jpeg({ quality: jpegQuality, optimiseCoding: false }).toBuffer());
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
