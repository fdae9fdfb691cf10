import pixelmatch from 'pixelmatch';
import { ssim } from 'ssim.js';
import type { Frame } from '../../core/types.js';

/** The share of pixels that pixelmatch finds changed, with its defaults and no output. 1 if the sizes differ. */
export function pixelmatchScore(before: Frame, after: Frame): number {
  if (!haveOneSize(before, after)) return 1;
  return pixelmatch(before.data, after.data, undefined, after.width, after.height) / (after.width * after.height);
}

/** Mean SSIM at full size over windows that do not overlap, which keeps it cheap. 0 if the sizes differ. */
export function ssimScore(before: Frame, after: Frame): number {
  if (!haveOneSize(before, after)) return 0;
  return ssim(before as ImageData, after as ImageData, { ssim: 'bezkrovny', downsample: false }).mssim;
}

export function haveOneSize(before: Frame, after: Frame): boolean {
  return before.width === after.width && before.height === after.height;
}
