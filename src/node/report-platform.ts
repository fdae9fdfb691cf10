import sharp from 'sharp';
import type { Critic, Frame } from '../core/types.js';
import type { ReportPlatform } from '../runs/report/recorder.js';
import { decodePicture } from './pictures.js';

const WEBP_LONGEST_SIDE = 16_383;

export function nodeReportPlatform(critic: Critic<Frame>): ReportPlatform<Frame> {
  return {
    critic,
    decode: ({ bytes, name }) => decodePicture(bytes, name),
    shrink({ data, width, height }, scale) {
      const sideOf = (side: number): number =>
        Math.max(1, Math.round(side * Math.min(scale, WEBP_LONGEST_SIDE / Math.max(width, height))));
      return sharp(data, { raw: { width, height, channels: 4 } })
        .removeAlpha()
        .resize(sideOf(width), sideOf(height), { fit: 'fill', kernel: 'linear' })
        .webp({ quality: 60, effort: 0 })
        .toBuffer();
    },
  };
}
