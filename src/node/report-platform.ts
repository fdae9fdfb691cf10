import sharp from 'sharp';
import type { Critic, Frame } from '../core/types.js';
import type { ReportPlatform } from '../runs/report/recorder.js';
import { decodePicture } from './pictures.js';

const JPEG_LONGEST_SIDE = 65_500;

export function nodeReportPlatform(critic: Critic<Frame>): ReportPlatform<Frame> {
  return {
    critic,
    decode: ({ bytes, name }) => decodePicture(bytes, name),
    shrink({ data, width, height }, scale) {
      const factor = Math.min(scale, JPEG_LONGEST_SIDE / Math.max(width, height));
      const sideOf = (side: number): number => Math.max(1, Math.round(side * factor));
      // WebP would be a fifth smaller, but take up to twice as long.
      return sharp(data, { raw: { width, height, channels: 4 } })
        .flatten({ background: '#fff' })
        .resize(sideOf(width), sideOf(height), { fit: 'fill', kernel: 'linear' })
        .jpeg({ quality: 60 })
        .toBuffer();
    },
  };
}
